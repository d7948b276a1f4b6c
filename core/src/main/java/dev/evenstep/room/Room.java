package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Mode;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.link.DataPath;
import dev.evenstep.link.Link;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Journal;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Playing;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Admits members and routes what they send to the lobby or the match. A driver calls it from one thread, and calls
 * {@link #advance} after anything that it has passed in, and again at the time which that returns.
 */
public final class Room {
    private static final long HELLO_PATIENCE = 10 * Nanos.SECOND;
    private static final long LONGEST_SLEEP = 100 * Nanos.MILLI;
    private static final int ROLLBACK_DELAY = 2;
    private static final int LOCKSTEP_DELAY = 8;

    private final RoomCode code;
    private final GameInfo game;
    private final RandomGenerator random;
    private final Journal journal;
    private final Roster roster;
    private final List<Connection> connections = new ArrayList<>();
    private @Nullable Match match;
    private int matches;
    private int lastMemberId;
    private long sweepAt;
    private long pingsAt;
    private long refusedDatagrams;

    /**
     * @param random makes keys and seeds, so it must be secure, except in a simulation
     * @param journal hears of each match's setup and rows
     */
    public Room(RoomCode code, GameInfo game, Rules rules, RandomGenerator random, Journal journal) {
        this.code = code;
        this.game = game;
        this.random = random;
        this.journal = journal;
        roster = new Roster(game.check(rules));
    }

    /** A new control stream. A {@code local} one, from the room's own process, never times out in the lobby. */
    public Connection connect(Line line, boolean local) {
        var connection = new Connection(line, local);
        connections.add(connection);
        return connection;
    }

    /** The stream broke, or its other end closed it. */
    public void disconnected(Connection connection) {
        drop(connection, Ending.Reason.PLAYER_LOST);
    }

    public void receive(Connection from, byte[] bytes, long now) {
        if (!connections.contains(from)) {
            return;
        }
        // Small messages cost more to handle than their size shows.
        if (!from.bytes.take(bytes.length + 128, now) && !from.local) {
            refuse(from, Reason.RATE_LIMITED, "This client sent too much too quickly.");
            return;
        }
        try {
            Message message = Messages.decode(bytes);
            Member member = from.member;
            if (!(member == null ? Role.STRANGER : roster.roleOf(member)).maySend(message)) {
                refuse(
                        from,
                        member == null ? Reason.BAD_MESSAGE : Reason.NOT_ALLOWED,
                        "Only the room's owner may do that.");
            } else if (message instanceof Leave) {
                drop(from, Ending.Reason.LEFT);
            } else if (member == null) {
                greet(from, message);
            } else {
                handle(member, message, now);
            }
        } catch (Malformed e) {
            refuse(from, Reason.BAD_MESSAGE, "The room could not read this client's message: " + e.getMessage());
        }
    }

    /** Takes a datagram, and returns whether it was an authentic and fresh one from a member. */
    public boolean receive(DataPath from, byte[] datagram, int length, long now) {
        List<Member> members = roster.members();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            boolean hadPath = member.link.hasPath();
            Reader payload = member.link.open(from, datagram, length, now);
            if (payload != null) {
                member.connection.silence.reset();
                if (hadPath != member.link.hasPath()) {
                    roster.publish();
                }
                play(member, payload, now);
                return true;
            }
        }
        return false;
    }

    /** How many authentic datagrams broke the rules, for instance with input for another's seat. */
    public long refusedDatagrams() {
        return refusedDatagrams;
    }

    /** Does whatever is due, and returns when to call it next. */
    public long advance(long now) {
        if (now >= sweepAt) {
            sweepAt = now + LONGEST_SLEEP;
            sweep(now);
        }
        long wake = match == null ? sweepAt : Math.min(sweepAt, match.advance(now));
        finishMatchIfOver();
        if (match == null || !match.isSending(now)) {
            for (Member member : roster.members()) {
                wake = Math.min(wake, member.link.idle(now));
            }
        }
        return wake;
    }

    /** Tells everyone that the room is gone, and closes their streams. */
    public void close() {
        for (Connection connection : connections) {
            connection.line.send(new Refused(new Refusal(Reason.HOST_LOST, "The host closed the room.")));
            connection.line.close();
        }
        connections.clear();
        roster.members().clear();
        match = null;
    }

    private void greet(Connection from, Message message) {
        if (message instanceof ForeignHello foreign) {
            refuse(
                    from,
                    Reason.VERSION_MISMATCH,
                    "The host speaks version " + Message.VERSION + " of the protocol and this client version "
                            + foreign.version() + ". Update the older of the two.");
        } else if (message instanceof Ask ask && hasCode(from, ask.code())) {
            from.line.send(new Playing(game));
            drop(from, Ending.Reason.LEFT);
        } else if (message instanceof Hello hello && hasCode(from, hello.code())) {
            List<Integer> free = roster.freeSeats();
            if (!hello.game().equals(game)) {
                refuse(from, Reason.GAME_MISMATCH, "Room " + code + " plays " + game.difference(hello.game()) + ".");
            } else if (match != null || free.size() < hello.seats().size()) {
                refuse(
                        from,
                        Reason.ROOM_FULL,
                        "Room " + code
                                + (hello.seats().size() == 1 ? " has no free seat." : " has too few free seats."));
            } else {
                admit(from, hello, free.subList(0, hello.seats().size()));
            }
        }
    }

    private boolean hasCode(Connection from, RoomCode given) {
        if (!given.equals(code)) {
            refuse(from, Reason.NO_SUCH_ROOM, "There is no room " + given + " here. Check the code.");
        }
        return given.equals(code);
    }

    private void admit(Connection from, Hello hello, List<Integer> seats) {
        var welcome = new Welcome(++lastMemberId, random.nextInt(), newKey(), newKey());

        from.member = new Member(welcome.member(), hello, seats, from, Link.toMember(welcome, random));
        from.silence.reset();
        from.line.send(welcome);
        roster.add(from.member);
    }

    private Bytes newKey() {
        var key = new byte[Messages.KEY_BYTES];
        random.nextBytes(key);
        return Bytes.of(key);
    }

    private void handle(Member member, Message message, long now) throws Malformed {
        if (message instanceof Kick kick) {
            roster.member(kick.member())
                    .filter(other -> other != member)
                    .ifPresent(other -> refuse(other.connection, Reason.KICKED, "The room's owner removed you."));
        } else if (message instanceof Chunk chunk) {
            member.connection
                    .chunks
                    .add(chunk)
                    .ifPresent(bytes -> roster.setup(member, chunk.slot() == Chunk.MATCH, bytes));
        } else if (match != null) {
            // The other requests are for the lobby, and were overtaken by the start.
            if (message instanceof Hash hash) {
                match.report(member, hash);
                finishMatchIfOver();
            }
        } else if (message instanceof Ready ready) {
            roster.ready(member, ready.version(), ready.ready());
        } else if (message instanceof ChangeRules change) {
            try {
                roster.rules(game.check(change.rules()));
            } catch (IllegalArgumentException e) {
                refuse(member.connection, Reason.BAD_RULES, String.valueOf(e.getMessage()));
            }
        } else if (message instanceof Start start) {
            if (roster.canStart(start.version())) {
                start(now);
            } else {
                refuse(
                        member.connection,
                        Reason.NOT_READY,
                        "The match starts only when every seat is taken and ready.");
            }
        }
    }

    private void start(long now) {
        Rules rules = roster.rules();
        // A chosen seed gives the same series of matches each time, and still a different one at each rematch.
        long seed = rules.seed().isPresent() ? rules.seed().getAsLong() + Dice.mix(matches) : random.nextLong();
        int delay = rules.mode() == Mode.ROLLBACK
                ? ROLLBACK_DELAY * game.tickRate() / 60
                : roster.members().stream()
                        .flatMapToInt(member -> member.delay.stream())
                        .max()
                        .orElse(Math.max(2, LOCKSTEP_DELAY * game.tickRate() / 60));
        var begin = new Begin(++matches, seed, (now + rules.countdown().toNanos()) / Nanos.MICRO, delay);
        journal.begin(roster.setup(seed));
        match = new Match(begin, game, rules, roster.members(), journal);
        roster.broadcast(begin);
    }

    private void play(Member member, Reader payload, long now) {
        try {
            if (match != null && payload.remaining() > 0) {
                match.receive(member, payload, now);
            }
        } catch (Malformed e) {
            refusedDatagrams++;
        }
    }

    private void finishMatchIfOver() {
        Ended ended = match == null ? null : match.ended();
        if (ended != null) {
            match = null;
            roster.broadcast(ended);
            roster.changed();
        }
    }

    /** Drops the silent, and refreshes the pings that the lobby shows. */
    private void sweep(long now) {
        for (int i = connections.size() - 1; i >= 0; i--) {
            Connection connection = connections.get(i);
            long patience = connection.member == null ? HELLO_PATIENCE : Silence.LIMIT;
            if (connection.silence.nanos(now) > patience && !connection.local) {
                refuse(
                        connection,
                        Reason.UNREACHABLE,
                        "The room heard nothing from this client for " + patience / Nanos.SECOND + " seconds.");
            }
        }
        if (now >= pingsAt) {
            pingsAt = now + Nanos.SECOND;
            roster.refreshPings();
        }
    }

    private void refuse(Connection connection, Reason reason, String message) {
        connection.line.send(new Refused(new Refusal(reason, message)));
        if (reason.isFinal()) {
            drop(connection, reason == Reason.KICKED ? Ending.Reason.LEFT : Ending.Reason.PLAYER_LOST);
        }
    }

    private void drop(Connection connection, Ending.Reason reason) {
        Member member = connection.member;
        if (connections.remove(connection)) {
            connection.line.close();
            if (member != null) {
                if (match != null) {
                    match.lose(member, reason);
                }
                finishMatchIfOver();
                roster.remove(member);
            }
        }
    }
}
