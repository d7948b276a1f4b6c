package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Delivery;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.InviteSecret;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.LobbyEdit;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.RunningMatch;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.replay.ReplayRecorder;
import dev.evenstep.rollback.RollbackSimulation;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A member of a room, over any {@link Transport}: it keeps up with the lobby, and takes part in each match. */
public final class Client<G extends Game> implements Netplay<G> {
    private static final int MAX_DEFERRED = 4096;

    private final GameType<G> type;
    private final Options options;
    private final Transport transport;
    private final RoomConnection roomConnection;
    private final ControlChannel line;
    private final EventQueue eventQueue;
    private final LobbyReplica view;
    private final MatchSession.Context<G> context;

    /** What came after a match's end, while this member was still playing that out. */
    private final Queue<Message> deferred = new ArrayDeque<>();

    private @Nullable MatchSession<G> session;
    private @Nullable G placeholder;
    private @Nullable Ending ending;
    private @Nullable Refusal refusal;
    private Stats.Traffic trafficAtStart = Stats.Traffic.NONE;
    private @Nullable Stats finalStats;

    private boolean eager;
    private boolean closed;

    /** The number of the latest run that the room has given this member. */
    private int run;

    private Activity activity = Activity.IDLE;

    /** The engine calls the controls, and other code of the user's, in the middle of its own work. That code may call back. */
    private enum Activity {
        IDLE,
        UPDATING,
        /** Updating, and {@link #close} has been called, which takes effect when the engine's work is done. */
        CLOSE_PENDING
    }

    /** Says hello at once. {@code history} hears of each match, beside any recording that the options ask for. */
    public Client(
            GameType<G> type,
            RoomCode code,
            Controls<? super G> controls,
            Options options,
            Transport transport,
            HistoryListener history) {
        this.type = type;
        this.options = options.copy();
        this.transport = transport;
        checkDelay(options.delay());
        eventQueue = new EventQueue(options.events());
        view = new LobbyReplica(type.info());
        eager = options.autoStart();
        roomConnection = new RoomConnection(
                transport,
                new Hello(
                        code,
                        type.info(),
                        options.name(),
                        options.seats(),
                        options.delay(),
                        transport.token(),
                        options.ticket()),
                options.direct(),
                new ConnectionListener());
        line = roomConnection.stream;
        HistoryListener histories = options.recording()
                .map(to -> history.and(
                        ReplayRecorder.ofMember(type.info(), to, eventQueue::recordingFailed, transport.hostsRoom())))
                .orElse(history);
        context = new MatchSession.Context<>(
                type, controls, options.spectatorDelay(), transport, roomConnection, eventQueue, histories);
    }

    private void checkDelay(OptionalInt delay) {
        delay.ifPresent(ticks ->
                Limits.check("The delay in ticks", ticks, 0, type.info().maxLead()));
    }

    @Override
    public void update() {
        if (activity != Activity.IDLE) {
            return;
        } else if (!closed) {
            activity = Activity.UPDATING;
            try {
                roomConnection.poll(running() != null);
                advance(roomConnection.now());
            } catch (MalformedException e) {
                deferred.clear();
                shut(RoomConnection.misunderstanding(e));
            } finally {
                boolean closePending = activity == Activity.CLOSE_PENDING;
                activity = Activity.IDLE;
                if (closePending) {
                    close();
                }
            }
        }
        eventQueue.deliver();
    }

    private void advance(long now) throws MalformedException {
        MatchSession<G> running = running();
        if (running != null && running.phase() == Phase.COUNTDOWN) {
            trafficAtStart = roomConnection.traffic();
        }
        try {
            if ((running == null || !running.update(now)) && roomConnection.isLinked()) {
                roomConnection.link().idle(now);
            }
            Optional<Ending> how = running == null ? Optional.empty() : running.ending();
            if (how.isPresent()) {
                ended(how.get());
            }
        } catch (GameException e) {
            gameFailed(e, requireNonNull(running)::fail);
        }
        // The next match waits for the next frame, so that this one's ending can be seen.
        while (!deferred.isEmpty()
                && !isEnding()
                && !closed
                && !(running != null && deferred.element() instanceof Begin)) {
            handle(deferred.remove());
        }
    }

    private boolean isEnding() {
        MatchSession<G> running = running();
        return running != null && running.isEnding();
    }

    private final class ConnectionListener implements RoomConnection.Listener {
        @Override
        public void message(Message message) throws MalformedException {
            if (message instanceof Note || (deferred.isEmpty() && !isEnding())) {
                handle(message);
            } else if (deferred.size() < MAX_DEFERRED) {
                deferred.add(message);
            } else {
                throw new MalformedException("more messages than a match leaves time for");
            }
        }

        @Override
        public void payload(ByteReader in) throws MalformedException {
            MatchSession<G> running = running();
            if (running != null && !running.isEnding()) {
                running.receive(in);
            }
        }

        @Override
        public void cells(int match, int heldSeats, ByteReader in) throws MalformedException {
            if (running() instanceof InputSyncSession<G> following) {
                following.hint(match, heldSeats, in);
            }
        }

        @Override
        public void lost(Refusal why) {
            if (deferred.isEmpty() && !isEnding()) {
                shut(why);
            } else {
                deferred.add(new Refused(why));
            }
        }
    }

    private void handle(Message message) throws MalformedException {
        MatchSession<G> running = running();
        if (message instanceof LoadSnapshot load) {
            run = load.run();
        }
        if (message instanceof Refused refused) {
            refused(refused.refusal());
        } else if (message instanceof LobbyState state) {
            lobbyChanged(state.lobby());
        } else if (message instanceof LobbyEdit edit) {
            lobbyChanged(edit.applyTo(lobby().orElseThrow(() -> new MalformedException("an edit before any lobby"))));
        } else if (message instanceof PeerIntroduction introduction) {
            roomConnection.peers.open(introduction, roomConnection.now());
            roomConnection.follow(lobby().orElseThrow(() -> new MalformedException("a path before any lobby")));
        } else if (message instanceof Note note) {
            lobby().flatMap(lobby -> lobby.member(note.member()))
                    .ifPresent(from -> eventQueue.note(from, note.bytes()));
        } else if (message instanceof Chunk chunk
                && (chunk.transferKind() == TransferKind.SETUP || chunk.transferKind() == TransferKind.MATCH)) {
            view.add(chunk);
        } else if (message instanceof RunningMatch match) {
            view.add(match);
        } else if (message instanceof InviteSecret invite) {
            transport.inviteSecret(invite.secret());
        } else if (message instanceof Begin begin && running == null) {
            begin(begin, view.setup(begin));
        } else if (running != null) {
            try {
                running.receive(message);
            } catch (GameException e) {
                gameFailed(e, running::fail);
            }
        } else if (message instanceof LoadSnapshot && ending != null && ending.reason() == Ending.Reason.GAME_ERROR) {
            // The room ignored the first report, which was of an earlier run than this.
            tellRoomOfFailure();
        }
    }

    private void begin(Begin begin, Setup setup) throws MalformedException {
        List<Integer> seats = ownSeats(setup);
        run = begin.run();
        eager = false;
        ending = null;
        finalStats = null;
        trafficAtStart = roomConnection.traffic();
        session = null;
        try {
            session = setup.rules().mode().hasViews()
                    ? new ReplicatedSession<>(context, begin, setup, seats)
                    : new InputSyncSession<>(context, begin, setup, seats);
        } catch (GameException e) {
            gameFailed(e, new DesyncReporter<>(context, setup)::failedStart);
        }
        if (session instanceof ReplicatedSession<G> viewing) {
            viewing.simulate(options.simulates().orElse(isOwner() && begin.run() != 0));
        }
        if (begin.run() != 0) {
            roomConnection.peers.retry(roomConnection.now());
        }
    }

    /** Takes this member out of the match. {@code end} is given what the game threw, and writes the report. */
    private void gameFailed(GameException failure, Function<Throwable, Ending> end) {
        Throwable thrown = GameException.unwrap(failure);
        eventQueue.gameFailed(thrown);
        tellRoomOfFailure();
        ended(end.apply(thrown));
    }

    private void tellRoomOfFailure() {
        line.send(new Hash(run, 0, 0, Optional.of(Ending.Reason.GAME_ERROR)));
    }

    private void end(MatchSession<G> running, Ending.Reason reason, String message) {
        try {
            ended(running.end(reason, message));
        } catch (GameException e) {
            gameFailed(e, running::fail);
        }
    }

    private List<Integer> ownSeats(Setup setup) throws MalformedException {
        List<Integer> seats = me().map(Lobby.Member::seats).orElse(List.of());
        if (seats.size() > Math.max(1, options.seats().size())
                || seats.stream().anyMatch(seat -> seat >= setup.seats())) {
            throw new MalformedException("seats that this member cannot play");
        }
        return seats;
    }

    private void refused(Refusal why) {
        if (why.reason().isFinal()) {
            shut(why);
        } else if (why.reason() != Reason.NOT_READY || !eager) {
            eventQueue.refused(why);
        }
    }

    private void lobbyChanged(Lobby lobby) throws MalformedException {
        boolean first = view.lobby().isEmpty();
        view.update(lobby);
        eventQueue.lobby(lobby);
        roomConnection.follow(lobby);
        MatchSession<G> running = running();
        if (running != null) {
            running.seats(ownSeats(running.setup()));
        }
        // After a restart the room has them already.
        if (first
                && options.seatSetup().size() > 0
                && !options.seatSetup().equals(view.setupBytes(roomConnection.member()))) {
            seatSetup(options.seatSetup());
        }
        if (first
                && options.ownerSetup().size() > 0
                && !options.ownerSetup().equals(view.setupBytes(Chunk.OF_MATCH))
                && isOwner()) {
            ownerSetup(options.ownerSetup());
        }
        if (eager) {
            rematch();
        }
    }

    private void ended(Ending how) {
        finalStats = stats();
        ending = how;
        eventQueue.ended(how);
    }

    /** Leaves the room for good, against this member's will. */
    private void shut(Refusal why) {
        MatchSession<G> running = running();
        if (running == null) {
            eventQueue.refused(why);
        } else {
            Ending.Reason reason = switch (why.reason()) {
                case KICKED -> Ending.Reason.KICKED;
                case WRONG_TOKEN, UNREACHABLE, RATE_LIMITED -> Ending.Reason.PLAYER_LOST;
                default -> Ending.Reason.HOST_LOST;
            };
            end(running, reason, why.message());
        }
        refusal = why;
        closed = true;
        roomConnection.close();
    }

    @Override
    public void close() {
        MatchSession<G> running = running();
        if (activity != Activity.IDLE) {
            activity = Activity.CLOSE_PENDING;
            if (running != null) {
                running.stopInput();
            }
            return;
        }
        closed = true;
        roomConnection.close();
        if (running != null) {
            end(running, Ending.Reason.LEFT, "You left the match.");
        }
        transport.awaitClosed();
        eventQueue.deliver();
    }

    private @Nullable MatchSession<G> running() {
        return ending == null ? session : null;
    }

    /** The simulation of the current or latest match, unless that has views, for tools that look inside the engine. */
    public Optional<RollbackSimulation<G>> rollbackSimulation() {
        return session instanceof InputSyncSession<G> following
                ? Optional.of(following.rollbackSimulation())
                : Optional.empty();
    }

    /** How many ticks of that match are confirmed, or with views the tick of the newest. */
    public int confirmed() {
        return session == null ? 0 : session.confirmed();
    }

    @Override
    public Phase phase() {
        MatchSession<G> running = running();
        if (closed || activity == Activity.CLOSE_PENDING) {
            return Phase.CLOSED;
        }
        return running != null ? running.phase() : view.lobby().isEmpty() ? Phase.CONNECTING : Phase.LOBBY;
    }

    @Override
    public boolean isReconnecting() {
        return roomConnection.isReconnecting();
    }

    @Override
    public G game() {
        if (session != null) {
            return session.game();
        } else if (placeholder == null) {
            try {
                placeholder = GameCallGuard.get(() -> type.create(setup()));
            } catch (GameException e) {
                // There is no match to end, and no game to return.
                throw e.rethrowCause();
            }
        }
        return placeholder;
    }

    @Override
    public Setup setup() {
        return session == null ? Setup.of(type.rules(), 0) : session.setup();
    }

    @Override
    public int tick() {
        return session == null ? 0 : session.tick();
    }

    @Override
    public float alpha() {
        return session == null ? 0 : session.alpha();
    }

    @Override
    public Optional<Lobby> lobby() {
        return view.lobby();
    }

    @Override
    public Optional<Lobby.Member> me() {
        return lobby().flatMap(lobby -> lobby.member(roomConnection.member()));
    }

    @Override
    public List<Integer> seats() {
        return session == null ? List.of() : session.seats();
    }

    @Override
    public Duration countdown() {
        return session == null || ending != null ? Duration.ZERO : session.countdown();
    }

    @Override
    public Duration waiting() {
        return session == null || ending != null ? Duration.ZERO : session.waiting();
    }

    @Override
    public Optional<Ending> ending() {
        return Optional.ofNullable(ending);
    }

    @Override
    public Optional<Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public Stats stats() {
        if (finalStats != null || session == null) {
            return Objects.requireNonNullElse(finalStats, Stats.NONE);
        }
        return session.stats(
                roomConnection.rttMillis(lobby().map(Lobby::members).orElse(List.of())),
                roomConnection.traffic().since(trafficAtStart));
    }

    @Override
    public void ready(boolean ready) {
        eager &= ready;
        lobby().ifPresent(lobby -> line.send(new Ready(lobby.version(), ready)));
    }

    @Override
    public void start() {
        lobby().ifPresent(lobby -> line.send(new Start(lobby.version())));
    }

    @Override
    public void rematch() {
        eager = true;
        if (phase() == Phase.LOBBY
                && me().filter(me -> me.ready() || me.isSpectator()).isEmpty()) {
            ready(true);
        } else if (phase() == Phase.LOBBY
                && isOwner()
                && lobby().filter(Lobby::canStart).isPresent()) {
            start();
        }
    }

    @Override
    public void simulate(boolean wanted) {
        options.simulate(wanted);
        if (running() instanceof ReplicatedSession<G> viewing && !closed) {
            viewing.simulate(wanted);
        }
    }

    @Override
    public Optional<Lobby.Member> authority() {
        return running() instanceof ReplicatedSession<G> viewing
                ? lobby().flatMap(lobby -> lobby.member(viewing.watched()))
                : Optional.empty();
    }

    @Override
    public void rules(Rules rules) {
        line.send(new ChangeRules(type.info().check(rules)));
    }

    @Override
    public void access(Lobby.Access access) {
        line.send(new ChangeAccess(access));
    }

    @Override
    public void kick(int memberId) {
        line.send(new Kick(checkId(memberId)));
    }

    @Override
    public void assign(int memberId, List<Integer> seats) {
        seats.forEach(seat -> Limits.check("A seat", seat, 0, Limits.SEATS - 1));
        line.send(new Assign(checkId(memberId), seats.stream().distinct().toList()));
    }

    @Override
    public void delay(OptionalInt ticks) {
        checkDelay(ticks);
        line.send(new Delay(ticks));
    }

    @Override
    public void send(int memberId, Bytes note, Delivery delivery) {
        Limits.check("The size of a note", note.size(), 0, Limits.NOTE_BYTES);
        if (delivery == Delivery.RELIABLE) {
            line.send(new Note(checkId(memberId), note));
        } else if (roomConnection.isLinked()) {
            roomConnection.link().sendNote(checkId(memberId), note, roomConnection.now());
        }
    }

    private static int checkId(int memberId) {
        return Limits.check("A member's id", memberId, 0, Integer.MAX_VALUE);
    }

    @Override
    public void ownerSetup(Bytes bytes) {
        sendSetup(Chunk.OF_MATCH, bytes);
    }

    @Override
    public void seatSetup(Bytes bytes) {
        sendSetup(Math.max(1, roomConnection.member()), bytes);
    }

    private void sendSetup(int key, Bytes bytes) {
        Limits.check("The size of the setup bytes", bytes.size(), 0, Limits.SETUP_BYTES);
        ChunkedTransfer.send(line, TransferKind.SETUP, key, bytes);
    }
}
