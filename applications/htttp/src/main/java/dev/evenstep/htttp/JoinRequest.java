package dev.evenstep.htttp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.protocol.Message.Create;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a JOIN asks for: a room that there is, or the rules of a new one. */
final class JoinRequest {
    private static final String BEARER = "bearer ";

    /** Empty for a new room. */
    final Optional<RoomCode> room;

    final Options options;

    private final Request request;
    private final Map<String, String> form;

    JoinRequest(Request request) {
        this.request = request;
        room = request.room().equalsIgnoreCase("new") ? Optional.empty() : Optional.of(code(request.room()));
        form = request.form(
                room.isPresent() ? List.of("name") : List.of("name", "rule", "players", "bots", "countdown"));
        options = new Options()
                .name(form.getOrDefault("name", ""))
                .ticket(ticket())
                .autoStart(false);
    }

    private static RoomCode code(String text) {
        try {
            return new RoomCode(text);
        } catch (IllegalArgumentException e) {
            throw RequestRejection.of(new Refusal(Refusal.Reason.NO_SUCH_ROOM, String.valueOf(e.getMessage())));
        }
    }

    private String ticket() {
        String given = request.header("Authorization");
        if (!given.isEmpty() && !given.toLowerCase(Locale.ROOT).startsWith(BEARER)) {
            throw RequestRejection.bad("A ticket is given as 'Authorization: Bearer TICKET'.");
        }
        return given.isEmpty() ? "" : given.substring(BEARER.length());
    }

    Create create() {
        String key = new String(request.header("Create-Key").getBytes(ISO_8859_1), UTF_8);
        Limits.check("A key's length", key.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        return new Create(HtttpGateway.GAME.info(), rules(), key, options.ticket(), false);
    }

    private Rules rules() {
        int bots = number("bots", 0, Limits.SEATS);
        Rules usual = HtttpGateway.GAME.rules(form.getOrDefault(
                "rule", bots > 0 ? "royale" : HtttpGateway.GAME.rules().variant()));
        if (bots > 0 && !usual.mode().hasViews()) {
            throw RequestRejection.bad("bots need rule=royale.");
        }
        int players = number("players", Math.max(usual.seats(), bots + 1), Limits.SEATS);
        if (bots > 0 && bots >= players) {
            throw RequestRejection.bad("bots must be fewer than players, since you need a seat too.");
        }
        int countdown = number("countdown", (int) usual.countdown().toSeconds(), 60);
        return HtttpGateway.GAME
                .info()
                .check(usual.withSeats(players).withBots(bots).withCountdown(Duration.ofSeconds(countdown)));
    }

    private int number(String key, int usual, int most) {
        String given = form.get(key);
        return given == null ? usual : Request.number(key, given, 0, most);
    }
}
