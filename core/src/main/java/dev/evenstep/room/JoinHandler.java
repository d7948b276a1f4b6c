package dev.evenstep.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.InviteSecret;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.transport.ResumableStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a connection's first message: it lets a newcomer in, gives a member its place back, or says why not. */
final class JoinHandler {
    /** With the names, this keeps the lobby of the largest room within one control message. */
    private static final int MAX_IDENTITY_BYTES = Limits.MEMBERS * Limits.IDENTITY_CHARACTERS;

    final RoomCode code;
    final GameInfo game;
    private final LobbyRoster roster;
    private final BanList bans;
    private final RandomGenerator random;
    private final RoomEnvironment environment;
    int lastMemberId;

    JoinHandler(
            RoomCode code,
            GameInfo game,
            LobbyRoster roster,
            BanList bans,
            RandomGenerator random,
            RoomEnvironment environment) {
        this.bans = bans;
        this.environment = environment;
        this.code = code;
        this.game = game;
        this.roster = roster;
        this.random = random;
    }

    /** Returns the member whose connection it now is; otherwise the connection has been answered, and is of no more use. */
    Optional<Member> handleFirstMessage(ControlConnection from, Message first, long now) throws MalformedException {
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

    private Optional<Member> resume(ControlConnection from, Resume resume, @Nullable Member member)
            throws MalformedException {
        // The link tells the process that has the seat now from an earlier one with the same token.
        if (member == null || member.process != resume.link()) {
            return refuse(
                    from, Reason.WRONG_TOKEN, "Room " + code + " no longer has this member's place. Join it again.");
        }
        member.stream.attach(from.line, resume.received());
        environment.onEvent(RoomEnvironment.Event.RECONNECTED, member.id, member.name);
        return Optional.of(member);
    }

    private Optional<Member> admit(ControlConnection from, Hello hello, @Nullable Member member) {
        if (!hello.game().equals(game)) {
            return refuse(from, Reason.GAME_MISMATCH, "Room " + code + " plays " + game.difference(hello.game()) + ".");
        }
        return member == null ? admitNewcomer(from, hello) : readmit(from, hello, member);
    }

    /** A member's new process gets the name, identity and seats that the member has, whatever it asks for. */
    private Optional<Member> readmit(ControlConnection from, Hello hello, Member member) {
        if (Math.max(1, hello.seats().size()) < member.seats.size()) {
            return refuse(
                    from,
                    Reason.ROOM_FULL,
                    "Room " + code + " keeps " + member.seats.size() + " seats for this member. Join with as many.");
        }
        Welcome welcome = welcome(member.id);
        member.send(new Refused(new Refusal(Reason.WRONG_TOKEN, "Another process has taken over this seat.")));
        environment.releaseLink(member.link.id());
        member.restart(from.line, welcome, random);
        environment.onEvent(RoomEnvironment.Event.REJOINED, member.id, member.name);
        return enter(member, hello, welcome);
    }

    private Optional<Member> admitNewcomer(ControlConnection from, Hello hello) {
        AuthResult pass = from.pass;
        List<Bytes> ids = BanList.idsOf(hello, pass);
        int wanted = hello.seats().size();
        Refusal objection = pass.bar().or(() -> objection(pass, ids, wanted)).orElse(null);
        if (objection != null) {
            return refuse(from, objection.reason(), objection.message());
        } else if (!pass.memory().hold(MemberMemoryUsage.BASE_BYTES, MemoryAccount.Use.ADMISSION)) {
            pass.memory().hold(0, MemoryAccount.Use.ADMISSION);
            return refuse(from, MemoryAccount.EXHAUSTED.reason(), MemoryAccount.EXHAUSTED.message());
        }
        Welcome welcome = welcome(++lastMemberId);
        List<Integer> seats = roster.freeSeats().subList(0, wanted);
        String numbered = wanted == 0 ? "Spectator " + welcome.member() : Member.numbered(seats.get(0));
        String name = Stream.of(pass.name(), hello.name())
                .filter(given -> !given.isEmpty())
                .findFirst()
                .orElse(numbered);
        var member = new Member(name, hello.token(), ids, pass, new ResumableStream(from.line), welcome, random);
        member.seats = seats;
        // A verified name cannot be hidden behind another for the seat.
        member.seatNames = pass.name().isEmpty() ? hello.seats() : Collections.nCopies(wanted, name);
        environment.onEvent(RoomEnvironment.Event.JOINED, member.id, name);
        return enter(member, hello, welcome);
    }

    /** Why the room cannot take a newcomer that wants so many seats. */
    private Optional<Refusal> objection(AuthResult pass, List<Bytes> ids, int wanted) {
        List<String> identities =
                roster.members().stream().map(member -> member.identity).toList();
        if (bans.includesAny(ids)) {
            return because(Reason.KICKED, "has removed you, and does not let you in again.");
        } else if (roster.access() == Lobby.Access.LOCKED) {
            return because(Reason.ROOM_LOCKED, "is locked. Ask its owner to unlock it.");
        } else if (!pass.identity().isEmpty() && identities.contains(pass.identity())) {
            return because(
                    Reason.UNAUTHORISED, "has a member with this ticket's identity already. Leave it there first.");
        } else if (wanted > roster.freeSeats().size()) {
            return because(Reason.ROOM_FULL, wanted == 1 ? "has no free seat." : "has too few free seats.");
        } else if (wanted == 0 && roster.spectators() >= roster.maxSpectators()) {
            return because(
                    Reason.ROOM_FULL,
                    roster.maxSpectators() == 0 ? "takes no spectators." : "has no room for another spectator.");
        } else if ((String.join("", identities) + pass.identity()).getBytes(UTF_8).length > MAX_IDENTITY_BYTES) {
            return because(Reason.ROOM_FULL, "has no room for another member.");
        }
        return Optional.empty();
    }

    private Optional<Refusal> because(Reason reason, String whatTheRoomDoes) {
        return Optional.of(new Refusal(reason, "Room " + code + " " + whatTheRoomDoes));
    }

    private Optional<Member> enter(Member member, Hello hello, Welcome welcome) {
        member.delay = hello.delay();
        member.send(welcome);
        if (!environment.inviteSecret().isEmpty()) {
            member.send(new InviteSecret(environment.inviteSecret()));
        }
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
        return roster.withLink(link) == null && environment.claimLink(link);
    }

    static Bytes newKey(RandomGenerator random) {
        var key = new byte[MessageCodec.KEY_BYTES];
        random.nextBytes(key);
        return Bytes.of(key);
    }

    private static Optional<Member> refuse(ControlConnection from, Reason reason, String message) {
        from.line.send(new Refused(new Refusal(reason, message)));
        return Optional.empty();
    }
}
