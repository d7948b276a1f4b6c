package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.link.Link;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Browse;
import dev.evenstep.wire.Message.Create;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Playing;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Resume;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Resumable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a connection's first message: it lets a newcomer in, gives a member its place back, or says why not. */
final class Door {
    final RoomCode code;
    final GameInfo game;
    private final Roster roster;
    private final RandomGenerator random;
    private final Keeper keeper;
    int lastMemberId;

    Door(RoomCode code, GameInfo game, Roster roster, RandomGenerator random, Keeper keeper) {
        this.keeper = keeper;
        this.code = code;
        this.game = game;
        this.roster = roster;
        this.random = random;
    }

    /** Returns the member whose connection it now is; otherwise the connection has been answered, and is of no more use. */
    Optional<Member> greet(Connection from, Message first, long now) throws Malformed {
        if (first instanceof ForeignHello foreign) {
            return refuse(
                    from,
                    Reason.VERSION_MISMATCH,
                    "The host speaks version " + Message.VERSION + " of the protocol and this client version "
                            + foreign.version() + ". Update the older of the two.");
        } else if (first instanceof Create || first instanceof Browse) {
            return refuse(
                    from, Reason.NO_SUCH_ROOM, "This is a player's own room, not a server. Join it with its invite.");
        }
        RoomCode given = first instanceof Hello hello
                ? hello.code()
                : first instanceof Resume resume ? resume.code() : ((Ask) first).code();
        Optional<Member> known = returning(first);
        if (!given.equals(code)) {
            return refuse(from, Reason.NO_SUCH_ROOM, "There is no room " + given + " here. Check the code.");
        } else if (known.filter(member -> !member.mayReturn(now)).isPresent()) {
            return refuse(from, Reason.RATE_LIMITED, "This client reconnects too often. Try again shortly.");
        } else if (first instanceof Hello hello) {
            return admit(from, hello, known.orElse(null));
        } else if (first instanceof Resume resume) {
            return resume(from, resume, known.orElse(null));
        }
        from.line.send(new Playing(game));
        return Optional.empty();
    }

    private Optional<Member> returning(Message first) {
        return first instanceof Hello hello
                ? roster.withToken(hello.token())
                : first instanceof Resume resume ? roster.withToken(resume.token()) : Optional.empty();
    }

    private Optional<Member> resume(Connection from, Resume resume, @Nullable Member member) throws Malformed {
        // The link tells the process that has the seat now from an earlier one with the same token.
        if (member == null || member.process != resume.link()) {
            return refuse(
                    from, Reason.WRONG_TOKEN, "Room " + code + " no longer has this member's place. Join it again.");
        }
        member.stream.attach(from.line, resume.received());
        return Optional.of(member);
    }

    private Optional<Member> admit(Connection from, Hello hello, @Nullable Member member) {
        List<Integer> free = roster.freeSeats();
        int wanted = hello.seats().size();
        if (!hello.game().equals(game)) {
            return refuse(from, Reason.GAME_MISMATCH, "Room " + code + " plays " + game.difference(hello.game()) + ".");
        } else if (member == null && from.pass.bar().isPresent()) {
            return refuse(
                    from, from.pass.bar().get().reason(), from.pass.bar().get().message());
        } else if (member == null && roster.access() == Lobby.Access.LOCKED) {
            return refuse(from, Reason.ROOM_LOCKED, "Room " + code + " is locked. Ask its owner to unlock it.");
        } else if (member != null && wanted > 0 && wanted < member.seats.size()) {
            return refuse(
                    from,
                    Reason.ROOM_FULL,
                    "Room " + code + " keeps " + member.seats.size() + " seats for this member. Join with as many.");
        } else if ((member == null || member.seats.isEmpty()) && wanted > free.size()) {
            return refuse(
                    from,
                    Reason.ROOM_FULL,
                    "Room " + code + (wanted == 1 ? " has no free seat." : " has too few free seats."));
        } else if (member == null && wanted == 0 && !roster.hasRoomForSpectator()) {
            return refuse(from, Reason.ROOM_FULL, "Room " + code + " has no room for another spectator.");
        }
        Welcome welcome = welcome(member == null ? ++lastMemberId : member.id);
        if (member == null) {
            String numbered = wanted == 0 ? "Spectator " + welcome.member() : Member.numbered(free.get(0));
            String name = Stream.of(from.pass.name(), hello.name())
                    .filter(given -> !given.isEmpty())
                    .findFirst()
                    .orElse(numbered);
            member = new Member(name, hello.token(), from.pass, new Resumable(from.line), welcome, random);
            keeper.happened(Keeper.Happening.JOINED, member.id, name);
        } else {
            member.send(new Refused(new Refusal(Reason.WRONG_TOKEN, "Another process has taken over this seat.")));
            member.stream.close();
            member.stream = new Resumable(from.line);
            keeper.releaseLink(member.link.id());
            keeper.happened(Keeper.Happening.REJOINED, member.id, member.name);
            member.link = Link.toMember(welcome, member.stream, random);
            member.process = welcome.link();
            // The new process may have chosen otherwise.
            member.card = null;

            member.silence.reset();
        }
        if (member.seats.isEmpty()) {
            member.seats = free.subList(0, wanted);
            // A verified name cannot be hidden behind another for the seat.
            member.seatNames = from.pass.name().isEmpty() ? hello.seats() : Collections.nCopies(wanted, member.name);
        }
        member.delay = hello.delay();
        member.send(welcome);
        roster.enter(member);
        return Optional.of(member);
    }

    /** A new link for the member of that id. */
    Welcome welcome(int member) {
        return new Welcome(member, newLinkId(), newKey(random), newKey(random));
    }

    private int newLinkId() {
        int id;
        do {
            id = random.nextInt();
        } while (!claim(id));
        return id;
    }

    /** Returns false if a link has that id already. */
    boolean claim(int link) {
        return roster.withLink(link) == null && keeper.claimLink(link);
    }

    static Bytes newKey(RandomGenerator random) {
        var key = new byte[Messages.KEY_BYTES];
        random.nextBytes(key);
        return Bytes.of(key);
    }

    private static Optional<Member> refuse(Connection from, Reason reason, String message) {
        from.line.send(new Refused(new Refusal(reason, message)));
        return Optional.empty();
    }
}
