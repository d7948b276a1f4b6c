package dev.evenstep.server.admin;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.lobby.Reservation;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ValueCodec;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The body of {@code POST /reserve}, read and checked. */
public record ReservationRequest(GameInfo game, Rules rules, Reservation reservation) {
    /** The match's setup bytes and all the seats', in Base64. */
    static final int MAX_BYTES = 24 << 20;

    private static final int DEFAULT_WAIT_SECONDS = 300;
    private static final List<String> FIELDS = List.of(
            "game",
            "description",
            "players",
            "reference",
            "setup",
            "rule",
            "mode",
            "bots",
            "ticks",
            "pauses",
            "spectators",
            "waitSeconds");
    private static final List<String> PLAYER_FIELDS = List.of("subject", "setup");

    /** What a request gives as its {@code description}, for a game that the server only relays. */
    public static String describe(GameInfo game) {
        return Base64.getEncoder().encodeToString(ValueCodec.GAME.encode(game).toArray());
    }

    /** {@code games} are those that the server runs. Throws an {@link IllegalArgumentException} that says what is wrong. */
    static ReservationRequest parse(byte[] json, List<GameType<?>> games) throws IOException {
        JsonNode request;
        try {
            request = new ObjectMapper().readTree(json);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "The request is not JSON: " + Text.clean(e.getOriginalMessage(), 200) + ".", e);
        }
        requireOnly(FIELDS, request, "The request");
        GameInfo game = game(request, games);
        if (!request.path("players").isArray()) {
            throw new IllegalArgumentException(
                    "The request needs players: a list of their tickets' subjects, one for each seat.");
        }
        var reservation = new Reservation(
                text(request, "reference").orElse(""),
                bytes(request, "setup"),
                request.path("players")
                        .valueStream()
                        .map(ReservationRequest::player)
                        .toList(),
                number(request, "waitSeconds").orElse(DEFAULT_WAIT_SECONDS));
        return new ReservationRequest(
                game, rules(request, game, reservation.roster().size()), reservation);
    }

    private static void requireOnly(List<String> known, JsonNode object, String what) {
        if (!object.isObject()) {
            throw new IllegalArgumentException(what + " must be a JSON object.");
        }
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (!known.contains(field.getKey())) {
                throw new IllegalArgumentException(what + " cannot have '" + Text.clean(field.getKey(), 40)
                        + "', but only " + String.join(", ", known) + ".");
            }
        }
    }

    private static GameInfo game(JsonNode request, List<GameType<?>> games) {
        if (request.hasNonNull("description")) {
            try {
                return ByteReader.whole(bytes(request, "description").toArray(), ValueCodec.GAME.reader());
            } catch (MalformedException e) {
                throw new IllegalArgumentException(
                        "The description is not one that 'evenstep ctl describe' printed.", e);
            }
        }
        String name = text(request, "game").orElse("").strip();
        return games.stream()
                .map(GameType::info)
                .filter(game -> game.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The server runs no game '" + Text.clean(name, 40)
                        + "'. For one that it only relays, give the description that 'evenstep ctl describe' prints."));
    }

    private static Reservation.Player player(JsonNode entry) {
        if (entry.isTextual()) {
            return new Reservation.Player(entry.textValue(), Bytes.EMPTY);
        }
        requireOnly(PLAYER_FIELDS, entry, "A player that is not just its subject");
        return new Reservation.Player(text(entry, "subject").orElse(""), bytes(entry, "setup"));
    }

    private static Rules rules(JsonNode request, GameInfo game, int players) {
        int bots = number(request, "bots").orElse(0);
        Rules usual =
                game.rules(text(request, "rule").orElse(game.variants().get(0).name()));
        Rules.Pauses.Who mayPause =
                choice(request, "pauses", Rules.Pauses.Who.values()).orElse(Rules.Pauses.Who.NOBODY);
        return game.check(usual.withSeats(players + bots)
                .withMode(choice(request, "mode", Mode.values()).orElse(usual.mode()))
                .withBots(bots)
                .withTickLimit(number(request, "ticks").orElse(usual.tickLimit()))
                .withSpectators(number(request, "spectators").orElse(0))
                .withPauses(new Rules.Pauses(
                        mayPause, usual.pauses().perPlayer(), usual.pauses().longest())));
    }

    private static Optional<JsonNode> field(JsonNode object, String name, Predicate<JsonNode> isRight, String kind) {
        if (object.hasNonNull(name) && !isRight.test(object.get(name))) {
            throw new IllegalArgumentException("'" + name + "' must be " + kind + ".");
        }
        return Optional.ofNullable(object.get(name)).filter(value -> !value.isNull());
    }

    private static Optional<String> text(JsonNode object, String name) {
        return field(object, name, JsonNode::isTextual, "text in quotes").map(JsonNode::textValue);
    }

    private static Optional<Integer> number(JsonNode object, String name) {
        return field(object, name, JsonNode::isInt, "a whole number").map(JsonNode::intValue);
    }

    private static Bytes bytes(JsonNode object, String name) {
        String text = text(object, name).orElse("");
        try {
            return Bytes.of(Base64.getDecoder().decode(text.replaceAll("\\s", "")));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + name + "' must be in Base64.", e);
        }
    }

    private static <E extends Enum<E>> Optional<E> choice(JsonNode object, String name, E[] choices) {
        return text(object, name)
                .map(given -> Stream.of(choices)
                        .filter(choice -> Text.slug(choice).equalsIgnoreCase(given.strip()))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("'" + name + "' must be one of "
                                + Stream.of(choices).map(Text::slug).collect(Collectors.joining(", ")) + ".")));
    }
}
