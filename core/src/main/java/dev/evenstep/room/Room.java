package dev.evenstep.room;

import dev.evenstep.Delivery;
import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.link.DataPath;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Journal;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Note;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Routes what connections and members send to the door, the lobby or the match. A driver calls it from one thread, and
 * calls {@link #advance} after anything that it has passed in, and again at the time which that returns.
 */
public final class Room {
    private static final long HELLO_PATIENCE = 10 * Nanos.SECOND;
    private static final long LONGEST_SLEEP = 100 * Nanos.MILLI;

    /** In the lobby, a member that has hung up and sends no datagram for this long is gone. */
    private static final long HUNG_UP_PATIENCE = 2 * Nanos.SECOND;

    /** After a goodbye in a datagram, the last messages of the stream get this long to arrive. */
    private static final long GOODBYE_PATIENCE = Nanos.SECOND / 2;

    private final GameInfo game;
    private final RandomGenerator random;
    private final Journal journal;
    private final Roster roster;
    private final Door door;
    private final List<Connection> connections = new ArrayList<>();
    private @Nullable Match match;
    private int matches;
    private int runs;
    private long sweepAt;
    private long refreshAt;
    private long refusedDatagrams;

    /**
     * @param random makes keys and seeds, so it must be secure, except in a simulation
     * @param journal hears of each match's setup and rows
     */
    public Room(RoomCode code, GameInfo game, Rules rules, RandomGenerator random, Journal journal) {
        this.game = game;
        this.random = random;
        this.journal = journal;
        roster = new Roster(game.check(rules));
        door = new Door(code, game, roster, random);
    }

    /** A new control connection. A {@code local} one, from the room's own process, never times out. */
    public Connection connect(Line line, boolean local) {
        var connection = new Connection(line, local);
        connections.add(connection);
        return connection;
    }

    /** The connection broke, or its other end closed it. Its member, if it has one, may come back on another. */
    public void disconnected(Connection connection) {
        if (connections.remove(connection)) {
            connection.line.close();
            if (connection.member != null) {
                connection.member.stream.detach();
            }
        }
    }

    public void receive(Connection from, byte[] bytes, long now) {
        Member member = from.member;
        try {
            if (connections.contains(from) && member == null) {
                greet(from, Messages.decode(bytes), now);
            } else if (connections.contains(from) && member != null) {
                receive(member, Messages.decode(bytes), bytes.length, now);
            }
        } catch (Malformed e) {
            var refusal =
                    new Refusal(Reason.BAD_MESSAGE, "The room could not read this client's message: " + e.getMessage());
            if (member == null) {
                from.line.send(new Refused(refusal));
                disconnected(from);
            } else {
                refuse(member, refusal);
            }
        }
        settleMatch();
    }

    private void greet(Connection from, Message first, long now) throws Malformed {
        if (!Role.STRANGER.maySend(first)) {
            throw new Malformed("a message before the hello");
        }
        Member member = first instanceof Leave ? null : door.greet(from, first).orElse(null);
        if (member == null) {
            disconnected(from);
            return;
        }
        hangUp(member);
        from.member = member;
        if (match != null && first instanceof Hello) {
            match.enter(member, now);
        }
    }

    private void receive(Member member, Message message, int size, long now) throws Malformed {
        // Small messages cost more to handle than their size shows. A snapshot comes at eight times the rate.
        boolean snapshot = message instanceof Chunk chunk && chunk.cargo() == Cargo.STATE;
        if (!member.bytes.take((snapshot ? size / 8 : size) + 128, now) && !member.local) {
            refuse(member, Reason.RATE_LIMITED, "This client sent too much too quickly.");
        } else if (!member.stream.receive(message)) {
            return;
        } else if (!roster.roleOf(member).maySend(message)) {
            refuse(member, Reason.NOT_ALLOWED, "Only the room's owner may do that.");
        } else if (message instanceof Leave) {
            remove(member, Ending.Reason.LEFT);
        } else {
            try {
                handle(member, message, now);
            } catch (IllegalArgumentException e) {
                refuse(member, Reason.BAD_RULES, String.valueOf(e.getMessage()));
            }
        }
    }

    private void handle(Member member, Message message, long now) throws Malformed {
        if (message instanceof Kick kick) {
            roster.member(kick.member())
                    .filter(other -> other != member)
                    .ifPresent(other -> refuse(other, Reason.KICKED, "The room's owner removed you."));
        } else if (message instanceof Assign assign) {
            roster.member(assign.member()).ifPresent(other -> roster.assign(other, assign.seats()));
            if (match != null) {
                match.reseat();
            }
        } else if (message instanceof Note note) {
            Mail.post(roster, member, note, Delivery.RELIABLE, now);
        } else if (message instanceof Delay delay) {
            delay.ticks().ifPresent(ticks -> Limits.check("The delay in ticks", ticks, 0, game.maxLead()));
            member.delay = delay.ticks();
        } else if (message instanceof Chunk chunk && chunk.cargo() == Cargo.SETUP) {
            member.setupChunks
                    .add(chunk)
                    .ifPresent(bytes -> roster.setup(member, chunk.key() == Chunk.OF_MATCH, bytes));
        } else if (match != null) {
            // A request for the lobby was overtaken by the start, and the match ignores it.
            match.receive(member, message, now);
        } else if (message instanceof Ready ready) {
            roster.ready(member, ready.version(), ready.ready());
        } else if (message instanceof ChangeRules change) {
            roster.rules(game.check(change.rules()));
        } else if (message instanceof Start start) {
            start(member, start.version(), now);
        }
    }

    private void start(Member owner, int version, long now) {
        Rules rules = roster.rules();
        int fewest = game.variant(rules.variant()).minSeats();
        if (!roster.allReady(version) || roster.takenSeats() < fewest) {
            refuse(
                    owner,
                    Reason.NOT_READY,
                    "The match starts when at least " + fewest + " seats are taken and all are ready.");
            return;
        }
        // A chosen seed gives the same series of matches each time, and still a different one at each rematch.
        Setup setup = roster.setup(
                rules.seed().isPresent() ? rules.seed().getAsLong() + Dice.mix(matches++) : random.nextLong());
        journal.begin(setup);
        match = new Match(game, setup, roster.members(), () -> ++runs, journal, now);
        // The ready marks are used up, so nobody finds them still set when the match ends.
        roster.changed();
    }

    /** Takes a datagram, and returns whether it was an authentic and fresh one from a member. */
    public boolean receive(DataPath from, byte[] datagram, int length, long now) {
        List<Member> members = roster.members();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            boolean hadPath = member.link.hasPath();
            Reader payload = member.link.open(from, datagram, length, now);
            if (payload != null) {
                member.silence.reset();
                member.missedSinceMatch = false;
                if (hadPath != member.link.hasPath() && !member.seats.isEmpty()) {
                    roster.publish();
                }
                receive(member, payload, now);
                return true;
            }
        }
        return false;
    }

    private void receive(Member member, Reader payload, long now) {
        try {
            if (member.link.hasNote()) {
                Mail.post(roster, member, Messages.note(payload), Delivery.UNRELIABLE, now);
            } else if (match != null && payload.remaining() > 0) {
                match.receive(member, payload, now);
            }
        } catch (Malformed e) {
            refusedDatagrams++;
        }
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
        settleMatch();
        for (int i = 0; i < roster.members().size(); i++) {
            Member member = roster.members().get(i);
            wake = member.part == null ? Math.min(wake, member.link.idle(now)) : wake;
        }
        return wake;
    }

    /** Tells everyone that the room is gone, and closes their connections. */
    public void close() {
        for (Connection connection : connections) {
            connection.line.send(new Refused(new Refusal(Reason.HOST_LOST, "The host closed the room.")));
            connection.line.close();
        }
        connections.clear();
        roster.members().clear();
        match = null;
    }

    /** Goes back to the lobby if the match is over. */
    private void settleMatch() {
        if (match != null && match.isOver()) {
            match = null;
            roster.members().forEach(member -> {
                member.part = null;
                member.missedSinceMatch = true;
            });
            roster.changed();
        }
    }

    /** Drops the silent, keeps streams alive, and refreshes what the lobby shows. */
    private void sweep(long now) {
        for (Connection connection : List.copyOf(connections)) {
            if (connection.member == null && connection.age.nanos(now) > HELLO_PATIENCE && !connection.local) {
                disconnected(connection);
            }
        }
        for (Member member : List.copyOf(roster.members())) {
            long patience = patience(member);
            member.stream.beat(now);
            if (member.silence.nanos(now) > GOODBYE_PATIENCE && member.link.hasSaidGoodbye()) {
                remove(member, Ending.Reason.LEFT);
            } else if (member.silence.nanos() > patience && !member.local) {
                refuse(
                        member,
                        Reason.UNREACHABLE,
                        "The room heard nothing from this client for " + patience / Nanos.SECOND + " seconds.");
            } else if (member.stream.isOverfull()) {
                refuse(member, Reason.RATE_LIMITED, "This client does not take what the room sends.");
            }
        }
        if (now >= refreshAt) {
            refreshAt = now + Nanos.SECOND / 2;
            roster.refresh();
        }
    }

    private long patience(Member member) {
        if (match != null || member.missedSinceMatch) {
            return Timing.patience(roster.rules()) + Silence.GRACE;
        }
        return member.stream.isAttached() ? Silence.LIMIT : HUNG_UP_PATIENCE;
    }

    private void refuse(Member member, Reason reason, String message) {
        refuse(member, new Refusal(reason, message));
    }

    private void refuse(Member member, Refusal why) {
        member.send(new Refused(why));
        if (why.reason().isFinal()) {
            remove(member, why.reason() == Reason.KICKED ? Ending.Reason.LEFT : Ending.Reason.PLAYER_LOST);
        }
    }

    private void remove(Member member, Ending.Reason reason) {
        if (roster.members().contains(member)) {
            member.stream.close();
            hangUp(member);
            if (match != null) {
                match.leave(member, reason);
            }
            roster.remove(member);
        }
    }

    private void hangUp(Member member) {
        connections.stream()
                .filter(connection -> connection.member == member)
                .forEach(connection -> connection.line.close());
        connections.removeIf(connection -> connection.member == member);
    }
}
