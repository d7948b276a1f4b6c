package dev.evenstep.room;

import dev.evenstep.Delivery;
import dev.evenstep.Dice;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.ValueCodec;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Carries out what members ask for: in the lobby, or in the match that it starts for them. */
final class RequestHandler {
    /** Puts a member out if the reason is final, and otherwise only tells it. */
    @FunctionalInterface
    interface Refuser {
        void refuse(Member member, Refusal why);
    }

    private final GameInfo game;
    private final LobbyRoster roster;
    private final RandomGenerator random;
    private final RoomEnvironment environment;
    private final Refuser refuser;
    private final MemoryMeter memory;
    private @Nullable Match match;
    private int matches;
    private int runs;

    RequestHandler(
            GameInfo game,
            LobbyRoster roster,
            RandomGenerator random,
            RoomEnvironment environment,
            MemoryMeter memory,
            Refuser refuser) {
        this.memory = memory;
        this.game = game;
        this.roster = roster;
        this.random = random;
        this.environment = environment;
        this.refuser = refuser;
    }

    /** Returns {@code rules}, or throws a {@link BadRulesException} that says why this room cannot have them. */
    static Rules check(GameInfo game, Rules rules, RoomEnvironment environment) {
        BadRulesException.check(game, rules);
        Optional<GameType<?>> type = environment.game().filter(own -> own.info().equals(game));
        if (rules.mode() == Mode.AUTHORITATIVE && type.isEmpty()) {
            throw new BadRulesException("This server lacks this version of " + game.name()
                    + ", so it cannot run it in authoritative mode.");
        } else if (rules.views().bots() > 0 && type.isPresent() && !type.get().hasBot()) {
            throw new BadRulesException(game.name() + " has no bot to fill seats with.");
        }
        environment.check(rules);
        return rules;
    }

    @Nullable
    Match match() {
        return match;
    }

    void handle(Member member, Message message, long now) throws MalformedException {
        try {
            MemberRole role = roster.roleOf(member);
            if (!role.maySend(message)) {
                refuse(
                        member,
                        Reason.NOT_ALLOWED,
                        role == MemberRole.STAND_IN
                                ? "You stand in for the room's owner, and may only start a match."
                                : "Only the room's owner may do that.");
            } else if (!handleAtAnyTime(member, message, now)) {
                handleInTurn(member, message, now);
            }
        } catch (BadRulesException e) {
            refuse(member, Reason.BAD_RULES, String.valueOf(e.getMessage()));
        }
    }

    private boolean handleAtAnyTime(Member member, Message message, long now) throws MalformedException {
        if (message instanceof Kick kick) {
            roster.member(kick.member())
                    .filter(other -> other != member)
                    .ifPresent(other -> refuse(other, Reason.KICKED, "The room's owner removed you."));
        } else if (message instanceof Assign assign && wouldShowAnothersSeat(assign)) {
            refuse(
                    member,
                    Reason.NOT_ALLOWED,
                    "During an authoritative match, only a spectator can be moved, and only to a free seat that nobody was kicked from.");
        } else if (message instanceof Assign assign) {
            roster.member(assign.member()).ifPresent(other -> roster.assign(other, assign.seats()));
            if (match != null) {
                match.reseat();
            }
        } else if (message instanceof ChangeAccess change) {
            roster.access(change.access());
        } else if (message instanceof PeerOffer offer) {
            member.candidates = member.candidates == null ? new PeerIntroducer.PeerCandidates() : member.candidates;
            member.candidates.offer(offer.endpoints());
        } else if (message instanceof PeerRoundTrip direct && member.candidates != null) {
            member.candidates
                    .rttMillis
                    .keySet()
                    .removeIf(id -> id == direct.member() || roster.member(id).isEmpty());
            if (direct.rttMillis().isPresent()) {
                member.candidates.rttMillis.put(
                        direct.member(), direct.rttMillis().getAsInt());
            }
        } else if (message instanceof Note note) {
            NoteRelay.post(roster, member, note, Delivery.RELIABLE, now);
        } else if (message instanceof Delay delay) {
            delay.ticks().ifPresent(ticks -> BadRulesException.check("The delay in ticks", ticks, 0, game.maxLead()));
            member.delay = delay.ticks();
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.SETUP) {
            member.setupChunks
                    .add(chunk)
                    .ifPresent(bytes -> roster.setup(member, chunk.key() == Chunk.OF_MATCH, bytes));
        } else {
            return false;
        }
        return true;
    }

    /** Whoever holds a seat is sent its secrets, and plays on from where it stands. */
    private boolean wouldShowAnothersSeat(Assign assign) {
        return match != null
                && roster.rules().mode() == Mode.AUTHORITATIVE
                && !(roster.freeSeats().containsAll(assign.seats())
                        && roster.member(assign.member())
                                .filter(other -> !other.seats.isEmpty())
                                .isEmpty());
    }

    /** What is meant for the lobby but comes in a match, or the other way round, was overtaken and is ignored. */
    private void handleInTurn(Member member, Message message, long now) throws MalformedException {
        if (match != null) {
            match.receive(member, message, now);
        } else if (message instanceof Ready ready) {
            member.hasSettledIn = true;
            roster.ready(member, ready.version(), ready.ready());
        } else if (message instanceof ChangeRules change) {
            memory.require(check(game, change.rules(), environment));
            roster.rules(change.rules());
        } else if (message instanceof Start start) {
            start(member, start.version(), now);
        }
    }

    private void start(Member owner, int version, long now) {
        Rules rules = roster.rules();
        int fewest = game.variant(rules.variant()).minSeats();
        if (environment.isClosing()) {
            refuse(owner, Reason.NOT_READY, "The server is about to stop, and starts no more matches.");
            return;
        } else if (!roster.allReady(version)
                || roster.takenSeats() + rules.views().bots() < fewest) {
            refuse(
                    owner,
                    Reason.NOT_READY,
                    "The match starts when at least " + fewest + " seats are taken and all are ready.");
            return;
        }
        environment.check(rules);
        // A chosen seed gives the same series of matches each time, and still a different one at each rematch.
        Setup setup = roster.setup(
                rules.seed().isPresent() ? rules.seed().getAsLong() + Dice.mix(matches++) : random.nextLong());
        match = rules.mode().hasViews()
                ? new ReplicatedMatch(game, setup, roster.members(), () -> ++runs, environment, now)
                : new InputSyncMatch(game, setup, roster.members(), () -> ++runs, environment, now);
        // The ready marks are used up, so nobody finds them still set when the match ends.
        roster.changed();
    }

    /** Goes back to the lobby if the match is over. */
    void settle() {
        if (match == null || !match.isOver()) {
            return;
        }
        match = null;
        roster.openSeats();
        for (Member member : roster.members()) {
            member.participant = null;
            member.views = null;
            member.isOrWasAuthority = false;
            member.missedSinceMatch = true;
            member.hasSettledIn = true;
        }
        roster.changed();
    }

    void pack(ByteWriter out) {
        out.varint(matches).varint(runs).bool(match != null);
        if (match != null) {
            match.pack(out);
        }
    }

    void unpack(ByteReader in, long now) throws MalformedException {
        matches = in.varint();
        runs = in.varint();
        if (in.bool()) {
            Setup setup = ValueCodec.setup(in);
            match = setup.rules().mode().hasViews()
                    ? ReplicatedMatch.unpack(in, game, setup, roster, () -> ++runs, environment, now)
                    : InputSyncMatch.unpack(in, game, setup, roster, () -> ++runs, environment, now);
        }
    }

    /** The room is closing. */
    void abandon(String message) {
        if (match != null) {
            match.abandon(message);
        }
        match = null;
    }

    private void refuse(Member member, Reason reason, String message) {
        refuser.refuse(member, new Refusal(reason, message));
    }
}
