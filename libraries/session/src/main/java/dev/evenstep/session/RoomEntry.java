package dev.evenstep.session;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A way into a room.
 *
 * @param people how many of the member's seats are played with the controls that it is given; bots play the rest
 * @param local whether nobody else can come, so that there is no lobby and the game can be paused
 */
public record RoomEntry<G extends Game>(GameType<G> type, int people, boolean local, Opener<G> opener) {
    /** Opens or joins the room. */
    @FunctionalInterface
    public interface Opener<G extends Game> {
        Entered<G> open(Controls<G> controls, Options options) throws IOException, RefusedException;
    }

    /** How a member came to be in its room. */
    public enum Role {
        /** The room runs in this process, and ends when the member leaves. */
        HOST,
        /** It asked a server for the room, which goes on without it. */
        CREATOR,
        GUEST
    }

    /** A member in a room, and the invites for it to pass on. */
    public record Entered<G extends Game>(
            Netplay<G> net, Supplier<List<Invite>> invites, Role standing, Supplier<HostReachability> reach) {
        public Entered(Hosted<G> room, Role standing) {
            this(room.netplay(), room::invites, standing, () -> HostReachability.of(room));
        }
    }

    /** What a server is told of a new room, beside its game. The key may be empty. */
    public record CreateRequest(ServerAddress server, String key, boolean listed) {}

    /**
     * In a mode with views the bots are the room's. Otherwise they sit on the host's own member, so a host that {@code
     * watches} them is no spectator to the room.
     */
    public static <G extends Game> RoomEntry<G> host(
            GameType<G> type, Rules rules, int bots, boolean watches, Network network) {
        int people = people(type, rules, bots, watches);
        return owned(type, people, ownBots(rules, bots), (controls, options) -> {
            Hosted<G> room = Evenstep.host(type, withRoomBots(rules, bots), controls, options, network);
            return new Entered<>(room, Role.HOST);
        });
    }

    /** As {@link #host}, but on a server. It blocks until the room exists, for the network's timeout at most. */
    public static <G extends Game> RoomEntry<G> create(
            CreateRequest createRequest, GameType<G> type, Rules rules, int bots, boolean watches, Network network)
            throws RefusedException {
        int people = people(type, rules, bots, watches);
        Invite invite = Evenstep.createEmpty(
                createRequest.server(), createRequest.key(), "", type.info(), withRoomBots(rules, bots), network);
        return owned(type, people, ownBots(rules, bots), (controls, options) -> {
            Hosted<G> room = Evenstep.enter(invite, type, controls, options, network);
            if (createRequest.listed()) {
                room.netplay().access(Lobby.Access.LISTED);
            }
            return new Entered<>(room, Role.CREATOR);
        });
    }

    private static int people(GameType<?> type, Rules rules, int bots, boolean watches) {
        if (bots > 0 && !type.hasBot()) {
            throw new IllegalArgumentException(type.info().name() + " has no bot.");
        }
        int people = watches && bots > 0 ? 0 : 1;
        Limits.check("With " + rules.seats() + " players, the number of bots", bots, 0, rules.seats() - people);
        return people;
    }

    private static int ownBots(Rules rules, int bots) {
        return rules.mode().hasViews() ? 0 : bots;
    }

    private static Rules withRoomBots(Rules rules, int bots) {
        return rules.mode().hasViews() ? rules.withBots(bots) : rules;
    }

    private static <G extends Game> RoomEntry<G> owned(GameType<G> type, int people, int bots, Opener<G> opener) {
        return new RoomEntry<>(type, people, false, (controls, options) -> {
            if (bots > 0) {
                options.seats(names(Collections.nCopies(people, ""), bots));
            }
            return opener.open(people + bots == 0 ? controls : withBots(type, controls, people, bots), options);
        });
    }

    /** Its opener blocks until one of the server's listed rooms has let the member in. */
    public static <G extends Game> RoomEntry<G> quick(ServerAddress server, GameType<G> type, Network network) {
        return new RoomEntry<>(type, 1, false, (controls, options) -> {
            Hosted<G> room = Evenstep.quickJoin(server, type, controls, options, network);
            return new Entered<>(room, Role.GUEST);
        });
    }

    /** Asks the room which of {@code games} it plays. It blocks, for the network's timeout at most. */
    public static RoomEntry<?> join(List<GameType<?>> games, Invite invite, Network network) throws RefusedException {
        String name = Evenstep.ask(invite, network).name();
        for (GameType<?> type : games) {
            if (type.info().name().equals(name)) {
                return join(type, invite, network);
            }
        }
        throw new RefusedException(
                new Refusal(Refusal.Reason.GAME_MISMATCH, Phrase.OTHER_GAME.text(invite.code(), name)));
    }

    /** Joins as a guest. A refusal comes later, and is shown in the room's place. */
    public static <G extends Game> RoomEntry<G> join(GameType<G> type, Invite invite, Network network) {
        return new RoomEntry<>(
                type,
                1,
                false,
                (controls, options) ->
                        new Entered<>(Evenstep.enter(invite, type, controls, options, network), Role.GUEST));
    }

    /** Bots take the seats that {@code people} leave. */
    public static <G extends Game> RoomEntry<G> local(GameType<G> type, Rules rules, int people) {
        int bots = ownBots(rules, rules.seats() - people);
        return new RoomEntry<>(type, people, true, (controls, options) -> {
            List<String> own = IntStream.range(0, people)
                    .mapToObj(person -> person == 0 ? "" : Phrase.PLAYER_NUMBER.text(person + 1))
                    .toList();
            // A room that fills in late input would play on through a pause.
            Netplay<G> net = Evenstep.local(
                    type,
                    rules.mode().hasViews() ? rules.withBots(rules.seats() - people) : rules.withLate(Late.WAIT),
                    withBots(type, controls, people, bots),
                    options.seats(names(own, bots)).autoStart(true));
            return new Entered<>(net, List::of, Role.HOST, () -> HostReachability.NONE);
        });
    }

    /** The same way in, which tells {@code listener} once the room is open, on the thread that has opened it. */
    public RoomEntry<G> onEntered(Consumer<? super Entered<G>> listener) {
        return new RoomEntry<>(type, people, local, (controls, options) -> {
            Entered<G> entered = opener.open(controls, options);
            listener.accept(entered);
            return entered;
        });
    }

    /** Those of a member's seats that no bot of the room plays. */
    public List<Integer> ownOf(List<Integer> seats) {
        return seats.stream().limit(people).toList();
    }

    private static List<String> names(List<String> people, int bots) {
        return Stream.concat(
                        people.stream(), IntStream.rangeClosed(1, bots).mapToObj(bot -> Phrase.BOT_NUMBER.text(bot)))
                .toList();
    }

    private static <G extends Game> Controls<G> withBots(GameType<G> type, Controls<G> controls, int people, int bots) {
        return Controls.perSeat(IntStream.range(0, people + bots)
                .mapToObj(seat -> seat < people ? controls : type.bot())
                .toList());
    }
}
