package dev.evenstep.client;

import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Setup;
import dev.evenstep.lobby.LobbyClient;
import dev.evenstep.match.ClientContext;
import dev.evenstep.match.MatchSession;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.LobbyEdit;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.Recovered;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.SuccessorWanted;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.RoomConnection;
import dev.evenstep.transport.p2p.PeerConnections;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Hands what the room sends to a member's copy of the lobby and to its match, in order. What comes after a match's end waits until
 * the member has played that match out.
 */
final class RoomMessageHandler<G extends Game> implements RoomConnection.Listener, PeerConnections.Listener {
    private static final int MAX_DEFERRED = 4096;

    private final ClientContext<G> context;
    private final SessionRunner<G> sessions;
    private final LobbyClient lobby;
    private final Queue<Message> deferred = new ArrayDeque<>();
    private boolean deferringAll;
    private boolean owesSuccessorOffer;
    private @Nullable Refusal refusal;

    RoomMessageHandler(ClientContext<G> context, SessionRunner<G> sessions, LobbyClient lobby) {
        this.context = context;
        this.sessions = sessions;
        this.lobby = lobby;
    }

    /** What has put this member out of the room or kept it out. */
    Optional<Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Follows the connection alone. All else waits for {@link #update}. */
    void pollConnection() {
        deferringAll = true;
        context.connection().poll(this);
        deferringAll = false;
    }

    /** Runs one frame. */
    void update() {
        RoomConnection connection = context.connection();
        try {
            connection.poll(this);
            if (connection.isLinked()) {
                context.peers().update();
                offerSuccession();
            }
            boolean wasInMatch = sessions.running() != null;
            sessions.update(connection.now());
            // The next match waits for the next frame, so that this one's ending can be seen.
            while (!deferred.isEmpty()
                    && !sessions.isPlayingOut()
                    && refusal == null
                    && !(wasInMatch && deferred.element() instanceof Begin)) {
                handle(deferred.remove());
            }
            sessions.reportLoading();
        } catch (MalformedException e) {
            putOut(RoomConnection.unreadable(e));
        }
    }

    private void offerSuccession() {
        if (owesSuccessorOffer) {
            context.driver().standBy(context.connection().memberId()).ifPresent(offer -> {
                owesSuccessorOffer = false;
                context.connection().stream().send(offer);
            });
        }
    }

    private boolean mustWait() {
        return deferringAll || !deferred.isEmpty() || sessions.isPlayingOut();
    }

    @Override
    public void onMessage(Message message) throws MalformedException {
        if (!mustWait() || (message instanceof Note note && mayOvertake(note))) {
            handle(message);
        } else if (deferred.size() < MAX_DEFERRED) {
            deferred.add(message);
        } else {
            throw new MalformedException("more messages than a match leaves time for");
        }
    }

    /** A note need not wait for the end of a match, unless the lobby that has its sender does, or an earlier note. */
    private boolean mayOvertake(Note note) {
        boolean knowsSender = lobby.current()
                .flatMap(current -> current.member(note.member()))
                .isPresent();
        return knowsSender
                && deferred.stream()
                        .noneMatch(earlier -> earlier instanceof Note other && other.member() == note.member());
    }

    @Override
    public void onMatchPacket(ByteReader in) throws MalformedException {
        MatchSession<G> running = sessions.running();
        if (running != null && running.ended() == null) {
            running.receive(in);
        }
    }

    @Override
    public boolean onOtherDatagram(DatagramSender from, byte[] bytes, int length, long arrivedNanos) {
        return context.peers().receive(from, bytes, length, this, arrivedNanos);
    }

    @Override
    public void onPeerInput(int matchId, List<Integer> seats, ByteReader in) throws MalformedException {
        MatchSession<G> running = sessions.running();
        if (running != null) {
            running.receivePeerInput(matchId, seats, in);
        }
    }

    @Override
    public void onLost(Refusal why) {
        if (deferringAll && context.connection().admissions() == 0) {
            refusal = why;
        } else if (mustWait()) {
            deferred.add(new Refused(why));
        } else {
            putOut(why);
        }
    }

    private void handle(Message message) throws MalformedException {
        if (message instanceof Refused refused) {
            onRefused(refused.refusal());
        } else if (message instanceof Recovered recovered) {
            sessions.report(recovered.epoch(), lobby.onRecovered());
        } else if (message instanceof SuccessorWanted) {
            owesSuccessorOffer = context.options().direct();
        } else if (message instanceof LobbyState state) {
            onLobby(state.lobby());
        } else if (message instanceof LobbyEdit edit) {
            onLobby(edit.applyTo(lobby.replica().require()));
        } else if (message instanceof PeerIntroduction introduction) {
            context.peers().open(introduction, lobby.replica().require());
        } else if (message instanceof Note note) {
            Optional<Lobby.Member> sender = lobby.current().flatMap(current -> current.member(note.member()));
            sender.ifPresent(from -> context.events().post(listener -> listener.note(from, note.bytes())));
        } else if (message instanceof Begin begin && sessions.running() == null) {
            onBegin(begin);
        } else if (!lobby.replica().receive(message)) {
            sessions.receive(message);
        }
    }

    private void onLobby(Lobby next) throws MalformedException {
        context.events().post(listener -> listener.lobby(next));
        MatchSession<G> running = sessions.running();
        lobby.update(next, running != null);
        context.peers().follow(next);
        if (running != null) {
            running.setSeats(context.checkSeats(lobby.ownSeats(), running.setup()));
        }
    }

    private void onBegin(Begin begin) throws MalformedException {
        Setup setup = lobby.replica().setup(begin);
        boolean fromTheStart = begin.run() != Begin.NO_RUN;
        lobby.stopAutoStart();
        boolean simulates = context.options().simulates().orElse(lobby.isOwner() && fromTheStart);
        sessions.begin(begin, setup, context.checkSeats(lobby.ownSeats(), setup), simulates);
        if (fromTheStart) {
            context.peers().retry();
        }
    }

    private void onRefused(Refusal why) {
        if (why.reason().isFinal()) {
            putOut(why);
        } else if (why.reason() != Reason.NOT_READY || !lobby.isAutoStarting()) {
            context.events().post(listener -> listener.refused(why));
        }
    }

    private void putOut(Refusal why) {
        if (sessions.running() == null) {
            context.events().post(listener -> listener.refused(why));
        }
        Ending.Reason reason = switch (why.reason()) {
            case KICKED -> Ending.Reason.KICKED;
            case WRONG_TOKEN, UNREACHABLE, RATE_LIMITED -> Ending.Reason.PLAYER_LOST;
            default -> Ending.Reason.HOST_LOST;
        };
        sessions.end(reason, why.message());
        refusal = why;
        context.connection().close();
    }
}
