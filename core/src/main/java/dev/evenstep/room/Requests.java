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
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.ChangeAccess;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Direct;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Note;
import dev.evenstep.wire.Message.Offer;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Values;
import dev.evenstep.wire.Writer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Carries out what members ask for: in the lobby, or in the match that it starts for them. */
final class Requests {
    /** Puts a member out if the reason is final, and otherwise only tells it. */
    @FunctionalInterface
    interface Refuser {
        void refuse(Member member, Refusal why);
    }

    private final GameInfo game;
    private final Roster roster;
    private final RandomGenerator random;
    private final Keeper keeper;
    private final Refuser refuser;
    private final MemoryMeter memory;
    private @Nullable Match match;
    private int matches;
    private int runs;

    Requests(GameInfo game, Roster roster, RandomGenerator random, Keeper keeper, MemoryMeter memory, Refuser refuser) {
        this.memory = memory;
        this.game = game;
        this.roster = roster;
        this.random = random;
        this.keeper = keeper;
        this.refuser = refuser;
    }

    /** Returns {@code rules}, or throws a {@link BadRulesException} that says why this room cannot have them. */
    static Rules check(GameInfo game, Rules rules, Keeper keeper) {
        BadRulesException.check(game, rules);
        if (rules.mode() == Mode.AUTHORITATIVE) {
            GameType<?> type = keeper.game()
                    .filter(own -> own.info().equals(game))
                    .orElseThrow(() -> new BadRulesException("This server lacks this version of " + game.name()
                            + ", so it cannot run it in authoritative mode."));
            if (!type.hasBot() && rules.views().bots() > 0) {
                throw new BadRulesException(game.name() + " has no bot to fill seats with.");
            }
        }
        keeper.check(rules);
        return rules;
    }

    @Nullable
    Match match() {
        return match;
    }

    void handle(Member member, Message message, long now) throws Malformed {
        try {
            Role role = roster.roleOf(member);
            if (!role.maySend(message)) {
                refuse(
                        member,
                        Reason.NOT_ALLOWED,
                        role == Role.STAND_IN
                                ? "You stand in for the room's owner, and may only start a match."
                                : "Only the room's owner may do that.");
            } else if (!handleAtAnyTime(member, message, now)) {
                handleInTurn(member, message, now);
            }
        } catch (BadRulesException e) {
            refuse(member, Reason.BAD_RULES, String.valueOf(e.getMessage()));
        }
    }

    private boolean handleAtAnyTime(Member member, Message message, long now) throws Malformed {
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
        } else if (message instanceof Offer offer) {
            member.card = member.card == null ? new Introductions.Card() : member.card;
            member.card.offer(offer.endpoints());
        } else if (message instanceof Direct direct && member.card != null) {
            member.card
                    .rttMillis
                    .keySet()
                    .removeIf(id -> id == direct.member() || roster.member(id).isEmpty());
            if (direct.rttMillis().isPresent()) {
                member.card.rttMillis.put(direct.member(), direct.rttMillis().getAsInt());
            }
        } else if (message instanceof Note note) {
            Mail.post(roster, member, note, Delivery.RELIABLE, now);
        } else if (message instanceof Delay delay) {
            delay.ticks().ifPresent(ticks -> BadRulesException.check("The delay in ticks", ticks, 0, game.maxLead()));
            member.delay = delay.ticks();
        } else if (message instanceof Chunk chunk && chunk.cargo() == Cargo.SETUP) {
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
    private void handleInTurn(Member member, Message message, long now) throws Malformed {
        if (match != null) {
            match.receive(member, message, now);
        } else if (message instanceof Ready ready) {
            member.hasSettledIn = true;
            roster.ready(member, ready.version(), ready.ready());
        } else if (message instanceof ChangeRules change) {
            memory.require(check(game, change.rules(), keeper));
            roster.rules(change.rules());
        } else if (message instanceof Start start) {
            start(member, start.version(), now);
        }
    }

    private void start(Member owner, int version, long now) {
        Rules rules = roster.rules();
        int fewest = game.variant(rules.variant()).minSeats();
        if (keeper.isClosing()) {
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
        keeper.check(rules);
        // A chosen seed gives the same series of matches each time, and still a different one at each rematch.
        Setup setup = roster.setup(
                rules.seed().isPresent() ? rules.seed().getAsLong() + Dice.mix(matches++) : random.nextLong());
        match = rules.mode().hasViews()
                ? new ViewMatch(game, setup, roster.members(), () -> ++runs, keeper, now)
                : new LogMatch(game, setup, roster.members(), () -> ++runs, keeper, now);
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
            member.entrant = null;
            member.views = null;
            member.isOrWasAuthority = false;
            member.missedSinceMatch = true;
            member.hasSettledIn = true;
        }
        roster.changed();
    }

    void pack(Writer out) {
        out.varint(matches).varint(runs).bool(match != null);
        if (match != null) {
            match.pack(out);
        }
    }

    void unpack(Reader in, long now) throws Malformed {
        matches = in.varint();
        runs = in.varint();
        if (in.bool()) {
            Setup setup = Values.setup(in);
            match = setup.rules().mode().hasViews()
                    ? ViewMatch.unpack(in, game, setup, roster, () -> ++runs, keeper, now)
                    : LogMatch.unpack(in, game, setup, roster, () -> ++runs, keeper, now);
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
