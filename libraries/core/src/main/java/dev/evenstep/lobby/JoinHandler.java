package dev.evenstep.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.InviteSecret;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.transport.ResumableStream;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers a connection's first message: it lets a newcomer in, gives a member its place back, or says why not. Whoever listens for
 * the room has limited guesses at its code before.
 */
public final class JoinHandler {
    /** With the names, this keeps the lobby of the largest room within one control message. */
    private static final int MAX_IDENTITY_BYTES = Limits.MEMBERS * Limits.IDENTITY_CHARACTERS;

    /** The answer to a connection that gets no member. */
    public static final class NotAdmitted extends Exception {
        private final transient Message answer;

        private NotAdmitted(Message answer) {
            this.answer = answer;
        }

        public Message answer() {
            return answer;
        }
    }

    private final RoomCode code;
    private final RoomLobby lobby;
    private final LinkAllocator links;
    private final RoomEnvironment environment;
    private int lastMemberId;

    public JoinHandler(RoomCode code, RoomLobby lobby, LinkAllocator links) {
        this.code = code;
        this.lobby = lobby;
        this.links = links;
        environment = lobby.environment();
    }

    public static Refusal noSuchRoom(RoomCode code) {
        return new Refusal(Reason.NO_SUCH_ROOM, "There is no room " + code + " here. Check the code.");
    }

    /** Returns the member whose connection {@code channel} now is. */
    public Member admit(Message first, ControlChannel channel, AuthResult auth, long now)
            throws NotAdmitted, MalformedException {
        if (first instanceof ForeignHello foreign) {
            throw refused(foreign.refusal());
        } else if (!(first instanceof RoomRequest)) {
            throw refused(new Refusal(
                    Reason.NO_SUCH_ROOM, "This is a player's own room, not a server. Join it with its invite."));
        }
        var request = (RoomRequest) first;
        Member known = lobby.roster().withToken(request.token()).orElse(null);
        if (!request.code().equals(code)) {
            throw refused(noSuchRoom(request.code()));
        } else if (request instanceof Ask) {
            throw new NotAdmitted(new Playing(lobby.game()));
        } else if (known != null && !known.limiter().allowsReconnection(now)) {
            throw refused(new Refusal(Reason.RATE_LIMITED, "This client reconnects too often. Try again shortly."));
        }
        return request instanceof Hello hello
                ? admit(hello, known, channel, auth)
                : resume((Resume) request, known, channel);
    }

    private Member resume(Resume resume, @Nullable Member member, ControlChannel channel)
            throws NotAdmitted, MalformedException {
        // An earlier process may have had the same token.
        if (member == null || !member.connection().resume(resume, lobby.epoch(), channel)) {
            throw refused(Reason.WRONG_TOKEN, "no longer has this member's place. Join it again.");
        }

        environment.onEvent(Event.RECONNECTED, member.id(), member.name());
        return member;
    }

    private Member admit(Hello hello, @Nullable Member known, ControlChannel channel, AuthResult auth)
            throws NotAdmitted {
        if (!hello.game().equals(lobby.game())) {
            throw refused(Reason.GAME_MISMATCH, "plays " + lobby.game().difference(hello.game()) + ".");
        }
        Member member = known == null ? admitNewcomer(hello, channel, auth) : readmit(hello, known, channel);
        member.chooseDelay(hello.delay());
        if (!environment.inviteSecret().isEmpty()) {
            member.send(new InviteSecret(environment.inviteSecret()));
        }
        lobby.enter(member);
        return member;
    }

    /** A member's new process gets the name, identity and seats that the member has, whatever it asks for. */
    private Member readmit(Hello hello, Member member, ControlChannel channel) throws NotAdmitted {
        if (Math.max(1, hello.seats().size()) < member.seats().size()) {
            throw refused(
                    Reason.ROOM_FULL, "keeps " + member.seats().size() + " seats for this member. Join with as many.");
        }
        MemberConnection connection = welcome(member.id(), hello, channel);
        member.send(new Refused(new Refusal(Reason.WRONG_TOKEN, "Another process has taken over this seat.")));
        environment.releaseLink(member.link().id());
        member.replaceConnection(connection);
        environment.onEvent(Event.REJOINED, member.id(), member.name());
        return member;
    }

    private Member admitNewcomer(Hello hello, ControlChannel channel, AuthResult auth) throws NotAdmitted {
        List<Bytes> banIds = BanList.idsOf(hello, auth);
        int wanted = hello.seats().size();
        checkNewcomer(auth, banIds, wanted);
        List<Integer> seats = seatsFor(auth.identity(), wanted);
        if (!auth.memory().hold(MemberMemoryUsage.BASE_BYTES, Use.ADMISSION)) {
            auth.memory().hold(0, Use.ADMISSION);
            throw refused(MemoryAccount.EXHAUSTED);
        }
        int id = ++lastMemberId;

        String name = auth.name().isEmpty() ? hello.name() : auth.name();
        if (name.isEmpty()) {
            name = wanted == 0 ? "Spectator " + id : Member.defaultName(seats.get(0));
        }
        // A verified name cannot be hidden behind another for the seat.
        List<String> seatNames = auth.name().isEmpty() ? hello.seats() : Collections.nCopies(wanted, name);
        var who = new Member.Identity(id, name, auth, hello.token().sha256(), banIds, seatNames);
        var member = new Member(who, welcome(id, hello, channel));
        member.setSeats(seats);
        environment.onEvent(Event.JOINED, id, name);
        return member;
    }

    private List<Integer> seatsFor(String identity, int wanted) throws NotAdmitted {
        List<Integer> free = lobby.seats().free(lobby.rules());
        Reservation reservation = lobby.reservation().orElse(null);
        if (reservation == null) {
            return List.copyOf(free.subList(0, wanted));
        }
        List<Integer> kept = reservation.seatOf(identity).stream().boxed().toList();
        if (kept.size() != wanted) {
            throw refused(
                    Reason.UNAUTHORISED,
                    kept.isEmpty() ? "is reserved for other players." : "keeps one seat for you. Join to play it.");
        }
        return kept;
    }

    private void checkNewcomer(AuthResult auth, List<Bytes> banIds, int wantedSeats) throws NotAdmitted {
        List<String> identities = lobby.members().stream().map(Member::identity).toList();
        if (auth.bar().isPresent()) {
            throw refused(auth.bar().get());
        } else if (lobby.bans().includesAny(banIds)) {
            throw refused(Reason.KICKED, "has removed you, and does not let you in again.");
        } else if (lobby.isLocked()) {
            throw refused(Reason.ROOM_LOCKED, "is locked. Ask its owner to unlock it.");
        } else if (!auth.identity().isEmpty() && identities.contains(auth.identity())) {
            throw refused(
                    Reason.UNAUTHORISED, "has a member with this ticket's identity already. Leave it there first.");
        } else if (wantedSeats > lobby.seats().free(lobby.rules()).size()) {
            throw refused(Reason.ROOM_FULL, wantedSeats == 1 ? "has no free seat." : "has too few free seats.");
        } else if (wantedSeats == 0 && lobby.roster().spectators() >= lobby.maxSpectators()) {
            String full = lobby.maxSpectators() == 0 ? "takes no spectators." : "has no room for another spectator.";
            throw refused(Reason.ROOM_FULL, full);
        } else if ((String.join("", identities) + auth.identity()).getBytes(UTF_8).length > MAX_IDENTITY_BYTES) {
            throw refused(Reason.ROOM_FULL, "has no room for another member.");
        }
    }

    /** Opens a new link, and sends its keys. */
    private MemberConnection welcome(int memberId, Hello hello, ControlChannel channel) {
        Welcome keys = links.newLink(memberId);
        var stream = new ResumableStream(channel);
        stream.send(keys);
        return new MemberConnection(stream, links.open(keys, hello.tunnelOnly(), stream), keys.link());
    }

    private NotAdmitted refused(Reason reason, String whatTheRoomDoes) {
        return refused(new Refusal(reason, "Room " + code + " " + whatTheRoomDoes));
    }

    private static NotAdmitted refused(Refusal why) {
        return new NotAdmitted(new Refused(why));
    }

    public void serialize(Serializer io) throws MalformedException {
        lastMemberId = io.number(lastMemberId);
    }
}
