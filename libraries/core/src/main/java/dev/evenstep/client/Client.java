package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Delivery;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Pause;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.Viewing;
import dev.evenstep.entity.EntityEvents;
import dev.evenstep.lobby.LobbyClient;
import dev.evenstep.match.ClientContext;
import dev.evenstep.match.EventQueue;
import dev.evenstep.match.MatchSession;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PauseRequest;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.ReplayRecorder;
import dev.evenstep.smoothing.ObservableScene;
import dev.evenstep.smoothing.SceneObservers;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.RoomConnection;
import dev.evenstep.transport.p2p.PeerConnections;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A member of a room, over any {@link ClientIoDriver}. It is the {@link Netplay} that a game holds, and passes each call on. */
public final class Client<G extends Game> implements Netplay<G>, ObservableScene {
    /** The engine calls the controls, and other code of the user's, in the middle of its own work. That code may call back. */
    private enum State {
        IDLE,
        UPDATING,
        /** Updating, and {@link #close} has been called, which takes effect when the engine's work is done. */
        CLOSE_PENDING,
        CLOSED
    }

    private final ClientContext<G> context;
    private final RoomConnection connection;
    private final EventQueue events = new EventQueue();
    private final EntityEvents entityEvents = new EntityEvents(events::post);
    private final LobbyClient lobby;
    private final SessionRunner<G> sessions;
    private final RoomMessageHandler<G> handler;
    private State state = State.IDLE;
    private long frameNanos;

    /** The game that is shown before the first match. */
    private @Nullable G placeholder;

    /** Says hello at once. {@code history} hears of each match, beside any recording that the options ask for. */
    public Client(
            GameType<G> type,
            RoomCode code,
            Controls<? super G> controls,
            Options options,
            ClientIoDriver driver,
            HistoryListener history) {
        Options own = options.copy();
        checkDelay(type, own.delay());
        events.addListener(own.events());
        var credentials = new Credentials(driver.roomSecret(), own.ticket(), driver.installationIds());
        boolean tunnelOnly = driver.datagrams().isEmpty();
        var hello = new Hello(
                code, type.info(), own.name(), own.seats(), own.delay(), driver.token(), credentials, tunnelOnly);
        connection = new RoomConnection(driver, hello);
        Consumer<IOException> onFailure = cause -> events.post(listener -> listener.recordingFailed(cause));
        HistoryListener histories = own.recording()
                .map(to -> history.and(ReplayRecorder.ofMember(type.info(), to, onFailure, driver.hostsRoom())))
                .orElse(history);
        var peers = new PeerConnections(driver, connection, own.direct());
        var observers = new SceneObservers(type.info().tickRate());
        context = new ClientContext<>(type, controls, own, driver, connection, peers, events, histories, observers);
        lobby = new LobbyClient(type.info(), connection, own);
        sessions = new SessionRunner<>(context);
        handler = new RoomMessageHandler<>(context, sessions, lobby);
    }

    private static void checkDelay(GameType<?> type, OptionalInt delay) {
        Limits.check("The delay in ticks", delay.orElse(0), 0, type.info().maxLead());
    }

    /** One more listener, after that of the options. */
    public void addListener(Events listener) {
        events.addListener(listener);
    }

    /**
     * Before the first {@link #update}: follows the connection, and calls nothing of the game's. Returns whether the room has
     * answered, by letting this client in or with a {@link #refusal}.
     */
    public boolean pollAdmission() {
        handler.pollConnection();
        return connection.admissions() > 0 || refusal().isPresent();
    }

    @Override
    public void update() {
        if (state == State.IDLE && refusal().isEmpty()) {
            state = State.UPDATING;
            try {
                handler.update();
                if (hasGame()) {
                    entityEvents.update(game());
                }
            } finally {
                boolean closePending = state == State.CLOSE_PENDING;
                state = State.IDLE;
                if (closePending) {
                    close();
                }
            }
        }
        if (state == State.IDLE || state == State.CLOSED) {
            endFrame();
            events.deliver();
        }
    }

    private boolean hasGame() {
        return session() != null || placeholder != null;
    }

    private void endFrame() {
        long before = frameNanos;
        // The connection's time stands still once this member is out of the room.
        frameNanos = refusal().isEmpty() && state != State.CLOSED
                ? connection.now()
                : context.driver().now();
        if (!observers().isEmpty() && hasGame()) {
            double elapsedTicks = Nanos.toTicks(
                    (double) (frameNanos - before), context.type().info().tickRate());
            // After a match, its last state is shown as it is.
            observers().endFrame(game(), tick(), sessions.running() == null ? 1 : alpha(), elapsedTicks);
        }
    }

    @Override
    public SceneObservers observers() {
        return context.observers();
    }

    @Override
    public void close() {
        if (state == State.UPDATING || state == State.CLOSE_PENDING) {
            state = State.CLOSE_PENDING;
            running().ifPresent(MatchSession::stopInput);
            return;
        }
        state = State.CLOSED;
        int unsent = connection.isLinked() ? connection.requests().waitingNotes() : 0;
        if (unsent > 0) {
            refuse(
                    Refusal.Reason.TOO_FAST,
                    "The last " + unsent + " notes were still waiting their turn, and were not sent.");
        }
        try {
            // First, since it sends this member's claim of the result.
            sessions.end(Ending.Reason.LEFT, "You left the match.");
        } finally {
            connection.close();
        }
        context.driver().awaitClosed();
        events.deliver();
    }

    /** The current or latest match, for tools that look inside the engine. */
    public @Nullable MatchSession<G> session() {
        return sessions.latest();
    }

    private Optional<MatchSession<G>> running() {
        return Optional.ofNullable(sessions.running());
    }

    @Override
    public Phase phase() {
        MatchSession<G> running = sessions.running();
        if (state == State.CLOSED || state == State.CLOSE_PENDING || refusal().isPresent()) {
            return Phase.CLOSED;
        }
        return running != null ? running.phase() : lobby().isEmpty() ? Phase.CONNECTING : Phase.LOBBY;
    }

    @Override
    public boolean isReconnecting() {
        return connection.isReconnecting()
                || running().filter(MatchSession::isSuspended).isPresent();
    }

    @Override
    public Optional<String> backup() {
        return connection.backup();
    }

    @Override
    public G game() {
        MatchSession<G> session = session();
        if (session != null) {
            return session.game();
        } else if (placeholder == null) {
            try {
                placeholder = GameCallGuard.get(() -> context.type().create(setup()));
            } catch (GameException e) {
                // There is no match to end, and no game to return.
                throw e.rethrowCause();
            }
        }
        return placeholder;
    }

    @Override
    public Setup setup() {
        MatchSession<G> session = session();
        return session == null ? Setup.of(context.type().rules(), 0) : session.setup();
    }

    @Override
    public int tick() {
        MatchSession<G> session = session();
        return session == null ? 0 : session.tick();
    }

    @Override
    public float alpha() {
        MatchSession<G> session = session();
        return session == null ? 0 : session.alpha();
    }

    @Override
    public List<Integer> seats() {
        MatchSession<G> session = session();
        return session == null ? List.of() : session.seats();
    }

    @Override
    public Duration countdown() {
        return running().map(MatchSession::countdown).orElse(Duration.ZERO);
    }

    @Override
    public Optional<Setup> nextSetup() {
        return lobby.replica().nextSetup();
    }

    @Override
    public void loading(boolean loading) {
        sessions.setLoading(loading);
    }

    @Override
    public List<Lobby.Member> stillLoading() {
        List<Integer> ids =
                running().map(session -> session.clockStop().loading()).orElse(List.of());
        return ids.stream()
                .flatMap(id -> lobby().flatMap(current -> current.member(id)).stream())
                .toList();
    }

    @Override
    public void pause() {
        running()
                .ifPresentOrElse(
                        session -> request(new PauseRequest(true)),
                        () -> refuse(Refusal.Reason.NOT_ALLOWED, "There is no match to pause."));
    }

    @Override
    public void resume() {
        running().ifPresent(session -> request(new PauseRequest(false)));
    }

    @Override
    public Optional<Pause> paused() {
        return running().flatMap(session -> session.clockStop().pause());
    }

    @Override
    public void command(Bytes command) {
        command(seats().isEmpty() ? Effect.NO_SEAT : seats().get(0), command);
    }

    @Override
    public void command(int seat, Bytes command) {
        Limits.check("The size of a command", command.size(), 0, Limits.COMMAND_BYTES);
        MatchSession<G> running = sessions.running();
        if (running != null && running.seats().contains(seat)) {
            running.commands().add(command, seat);
        } else {
            events.post(listener -> listener.commandDropped(seat, command));
        }
    }

    @Override
    public Duration waiting() {
        double ticks = running().map(MatchSession::waitingTicks).orElse(0.0);
        return Nanos.duration(ticks, context.type().info().tickRate());
    }

    @Override
    public Optional<Lobby> lobby() {
        return lobby.current();
    }

    @Override
    public Optional<Lobby.Member> me() {
        return lobby.me();
    }

    @Override
    public Optional<Ending> ending() {
        return sessions.ending();
    }

    @Override
    public Optional<Refusal> refusal() {
        return handler.refusal();
    }

    @Override
    public Stats stats() {
        return sessions.stats();
    }

    @Override
    public Optional<Viewing<G>> instantReplay(Duration last, Events listener) {
        Duration kept = context.options().instantReplay();
        if (last.isNegative() || last.isZero() || last.compareTo(kept) > 0) {
            throw new IllegalArgumentException("An instant replay must be longer than 0, and no longer than the "
                    + kept.toMillis() + " ms that Options.instantReplay keeps, not " + last + ".");
        }
        return Optional.ofNullable(session())
                .flatMap(session -> InstantReplay.open(
                        context.type(), session, session.ticksIn(last), listener, context.driver()::now));
    }

    @Override
    public void ready(boolean ready) {
        lobby.ready(ready);
    }

    @Override
    public void start() {
        lobby.start();
    }

    @Override
    public void rematch() {
        lobby.autoStart(phase() != Phase.LOBBY);
    }

    @Override
    public void simulate(boolean wanted) {
        context.options().simulate(wanted);
        running().ifPresent(session -> session.simulate(wanted));
    }

    @Override
    public Optional<Lobby.Member> authority() {
        return running().flatMap(session -> lobby().flatMap(current -> current.member(session.authority())));
    }

    @Override
    public void rules(Rules rules) {
        request(new ChangeRules(context.type().info().check(rules)));
    }

    @Override
    public void access(Lobby.Access access) {
        request(new ChangeAccess(access));
    }

    @Override
    public void kick(int memberId) {
        request(new Kick(checkId(memberId)));
    }

    @Override
    public void assign(int memberId, List<Integer> seats) {
        seats.forEach(seat -> Limits.check("A seat", seat, 0, Limits.SEATS - 1));
        request(new Assign(checkId(memberId), seats.stream().distinct().toList()));
    }

    @Override
    public void delay(OptionalInt ticks) {
        checkDelay(context.type(), ticks);
        request(new Delay(ticks));
    }

    @Override
    public void send(int memberId, Bytes note, Delivery delivery) {
        Limits.check("The size of a note", note.size(), 0, Limits.NOTE_BYTES);
        if (delivery == Delivery.RELIABLE) {
            request(new Note(checkId(memberId), note));
        } else if (connection.isLinked() && connection.requests().allowsUnreliableNote()) {
            connection.link().sendNote(checkId(memberId), note, connection.now());
        }
    }

    private void request(Message message) {
        if (!connection.requests().send(message)) {
            refuse(
                    Refusal.Reason.TOO_FAST,
                    "That was not sent, since thousands of earlier ones are still waiting. Send fewer.");
        }
    }

    private void refuse(Refusal.Reason reason, String message) {
        events.post(listener -> listener.refused(new Refusal(reason, message)));
    }

    private static int checkId(int memberId) {
        return Limits.check("A member's id", memberId, 0, Integer.MAX_VALUE);
    }

    @Override
    public void ownerSetup(Bytes bytes) {
        lobby.ownerSetup(bytes);
    }

    @Override
    public void seatSetup(Bytes bytes) {
        lobby.seatSetup(bytes);
    }
}
