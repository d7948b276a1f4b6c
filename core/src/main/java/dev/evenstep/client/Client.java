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
import dev.evenstep.log.Journal;
import dev.evenstep.play.Follower;
import dev.evenstep.replay.Recorder;
import dev.evenstep.state.GameBoundary;
import dev.evenstep.state.GameException;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.ChangeAccess;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Introduction;
import dev.evenstep.wire.Message.InviteSecret;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Load;
import dev.evenstep.wire.Message.LobbyEdit;
import dev.evenstep.wire.Message.LobbyState;
import dev.evenstep.wire.Message.Note;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.RunningMatch;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Reader;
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
    private static final int MOST_DEFERRED = 4096;

    private final GameType<G> type;
    private final Options options;
    private final Transport transport;
    private final Tether tether;
    private final Line line;
    private final Notices notices;
    private final LobbyView view;
    private final Play.Context<G> context;

    /** What came after a match's end, while this member was still playing that out. */
    private final Queue<Message> deferred = new ArrayDeque<>();

    private @Nullable Play<G> play;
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

    /** Says hello at once. {@code journal} hears of each match, beside any recording that the options ask for. */
    public Client(
            GameType<G> type,
            RoomCode code,
            Controls<? super G> controls,
            Options options,
            Transport transport,
            Journal journal) {
        this.type = type;
        this.options = options.copy();
        this.transport = transport;
        checkDelay(options.delay());
        notices = new Notices(options.events());
        view = new LobbyView(type.info());
        eager = options.autoStart();
        tether = new Tether(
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
                new Arrivals());
        line = tether.stream;
        Journal journals = options.recording()
                .map(to -> journal.and(
                        Recorder.ofMember(type.info(), to, notices::recordingFailed, transport.hostsRoom())))
                .orElse(journal);
        context = new Play.Context<>(type, controls, options.spectatorDelay(), transport, tether, notices, journals);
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
                tether.poll(running() != null);
                advance(tether.now());
            } catch (Malformed e) {
                deferred.clear();
                shut(Tether.misunderstanding(e));
            } finally {
                boolean closePending = activity == Activity.CLOSE_PENDING;
                activity = Activity.IDLE;
                if (closePending) {
                    close();
                }
            }
        }
        notices.deliver();
    }

    private void advance(long now) throws Malformed {
        Play<G> running = running();
        if (running != null && running.phase() == Phase.COUNTDOWN) {
            trafficAtStart = tether.traffic();
        }
        try {
            if ((running == null || !running.update(now)) && tether.isLinked()) {
                tether.link().idle(now);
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
        Play<G> running = running();
        return running != null && running.isEnding();
    }

    private final class Arrivals implements Tether.Listener {
        @Override
        public void message(Message message) throws Malformed {
            if (message instanceof Note || (deferred.isEmpty() && !isEnding())) {
                handle(message);
            } else if (deferred.size() < MOST_DEFERRED) {
                deferred.add(message);
            } else {
                throw new Malformed("more messages than a match leaves time for");
            }
        }

        @Override
        public void payload(Reader in) throws Malformed {
            Play<G> running = running();
            if (running != null && !running.isEnding()) {
                running.receive(in);
            }
        }

        @Override
        public void cells(int match, int heldSeats, Reader in) throws Malformed {
            if (running() instanceof LogPlay<G> following) {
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

    private void handle(Message message) throws Malformed {
        Play<G> running = running();
        if (message instanceof Load load) {
            run = load.run();
        }
        if (message instanceof Refused refused) {
            refused(refused.refusal());
        } else if (message instanceof LobbyState state) {
            lobbyChanged(state.lobby());
        } else if (message instanceof LobbyEdit edit) {
            lobbyChanged(edit.applyTo(lobby().orElseThrow(() -> new Malformed("an edit before any lobby"))));
        } else if (message instanceof Introduction introduction) {
            tether.shortcuts.open(introduction, tether.now());
            tether.follow(lobby().orElseThrow(() -> new Malformed("a path before any lobby")));
        } else if (message instanceof Note note) {
            lobby().flatMap(lobby -> lobby.member(note.member())).ifPresent(from -> notices.note(from, note.bytes()));
        } else if (message instanceof Chunk chunk && (chunk.cargo() == Cargo.SETUP || chunk.cargo() == Cargo.MATCH)) {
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
        } else if (message instanceof Load && ending != null && ending.reason() == Ending.Reason.GAME_ERROR) {
            // The room ignored the first report, which was of an earlier run than this.
            tellRoomOfFailure();
        }
    }

    private void begin(Begin begin, Setup setup) throws Malformed {
        List<Integer> seats = ownSeats(setup);
        run = begin.run();
        eager = false;
        ending = null;
        finalStats = null;
        trafficAtStart = tether.traffic();
        play = null;
        try {
            play = setup.rules().mode().hasViews()
                    ? new ViewPlay<>(context, begin, setup, seats)
                    : new LogPlay<>(context, begin, setup, seats);
        } catch (GameException e) {
            gameFailed(e, new Reports<>(context, setup)::failedStart);
        }
        if (play instanceof ViewPlay<G> viewing) {
            viewing.simulate(options.simulates().orElse(isOwner() && begin.run() != 0));
        }
        if (begin.run() != 0) {
            tether.shortcuts.retry(tether.now());
        }
    }

    /** Takes this member out of the match. {@code end} is given what the game threw, and writes the report. */
    private void gameFailed(GameException failure, Function<Throwable, Ending> end) {
        Throwable thrown = GameException.unwrap(failure);
        notices.gameFailed(thrown);
        tellRoomOfFailure();
        ended(end.apply(thrown));
    }

    private void tellRoomOfFailure() {
        line.send(new Hash(run, 0, 0, Optional.of(Ending.Reason.GAME_ERROR)));
    }

    private void end(Play<G> running, Ending.Reason reason, String message) {
        try {
            ended(running.end(reason, message));
        } catch (GameException e) {
            gameFailed(e, running::fail);
        }
    }

    private List<Integer> ownSeats(Setup setup) throws Malformed {
        List<Integer> seats = me().map(Lobby.Member::seats).orElse(List.of());
        if (seats.size() > Math.max(1, options.seats().size())
                || seats.stream().anyMatch(seat -> seat >= setup.seats())) {
            throw new Malformed("seats that this member cannot play");
        }
        return seats;
    }

    private void refused(Refusal why) {
        if (why.reason().isFinal()) {
            shut(why);
        } else if (why.reason() != Reason.NOT_READY || !eager) {
            notices.refused(why);
        }
    }

    private void lobbyChanged(Lobby lobby) throws Malformed {
        boolean first = view.lobby().isEmpty();
        view.update(lobby);
        notices.lobby(lobby);
        tether.follow(lobby);
        Play<G> running = running();
        if (running != null) {
            running.seats(ownSeats(running.setup()));
        }
        // After a restart the room has them already.
        if (first && options.seatSetup().size() > 0 && !options.seatSetup().equals(view.setupBytes(tether.member()))) {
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
        notices.ended(how);
    }

    /** Leaves the room for good, against this member's will. */
    private void shut(Refusal why) {
        Play<G> running = running();
        if (running == null) {
            notices.refused(why);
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
        tether.close();
    }

    @Override
    public void close() {
        Play<G> running = running();
        if (activity != Activity.IDLE) {
            activity = Activity.CLOSE_PENDING;
            if (running != null) {
                running.stopInput();
            }
            return;
        }
        closed = true;
        tether.close();
        if (running != null) {
            end(running, Ending.Reason.LEFT, "You left the match.");
        }
        transport.awaitClosed();
        notices.deliver();
    }

    private @Nullable Play<G> running() {
        return ending == null ? play : null;
    }

    /** The follower of the current or latest match, unless that has views, for tools that look inside the engine. */
    public Optional<Follower<G>> follower() {
        return play instanceof LogPlay<G> following ? Optional.of(following.follower()) : Optional.empty();
    }

    /** How many ticks of that match are confirmed, or with views the tick of the newest. */
    public int confirmed() {
        return play == null ? 0 : play.confirmed();
    }

    @Override
    public Phase phase() {
        Play<G> running = running();
        if (closed || activity == Activity.CLOSE_PENDING) {
            return Phase.CLOSED;
        }
        return running != null ? running.phase() : view.lobby().isEmpty() ? Phase.CONNECTING : Phase.LOBBY;
    }

    @Override
    public boolean isReconnecting() {
        return tether.isReconnecting();
    }

    @Override
    public G game() {
        if (play != null) {
            return play.game();
        } else if (placeholder == null) {
            try {
                placeholder = GameBoundary.get(() -> type.create(setup()));
            } catch (GameException e) {
                // There is no match to end, and no game to return.
                throw e.rethrowCause();
            }
        }
        return placeholder;
    }

    @Override
    public Setup setup() {
        return play == null ? Setup.of(type.rules(), 0) : play.setup();
    }

    @Override
    public int tick() {
        return play == null ? 0 : play.tick();
    }

    @Override
    public float alpha() {
        return play == null ? 0 : play.alpha();
    }

    @Override
    public Optional<Lobby> lobby() {
        return view.lobby();
    }

    @Override
    public Optional<Lobby.Member> me() {
        return lobby().flatMap(lobby -> lobby.member(tether.member()));
    }

    @Override
    public List<Integer> seats() {
        return play == null ? List.of() : play.seats();
    }

    @Override
    public Duration countdown() {
        return play == null || ending != null ? Duration.ZERO : play.countdown();
    }

    @Override
    public Duration waiting() {
        return play == null || ending != null ? Duration.ZERO : play.waiting();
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
        if (finalStats != null || play == null) {
            return Objects.requireNonNullElse(finalStats, Stats.NONE);
        }
        return play.stats(
                tether.rttMillis(lobby().map(Lobby::members).orElse(List.of())),
                tether.traffic().since(trafficAtStart));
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
        if (running() instanceof ViewPlay<G> viewing && !closed) {
            viewing.simulate(wanted);
        }
    }

    @Override
    public Optional<Lobby.Member> authority() {
        return running() instanceof ViewPlay<G> viewing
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
        } else if (tether.isLinked()) {
            tether.link().sendNote(checkId(memberId), note, tether.now());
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
        sendSetup(Math.max(1, tether.member()), bytes);
    }

    private void sendSetup(int key, Bytes bytes) {
        Limits.check("The size of the setup bytes", bytes.size(), 0, Limits.SETUP_BYTES);
        Chunks.send(line, Cargo.SETUP, key, bytes);
    }
}
