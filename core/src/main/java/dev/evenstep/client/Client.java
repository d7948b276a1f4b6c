package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.link.Link;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Journal;
import dev.evenstep.play.Follower;
import dev.evenstep.play.RoomClock;
import dev.evenstep.replay.Recorder;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.LobbyState;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A member of a room, over any {@link Transport}: it joins, keeps up with the lobby, and plays each match. */
public final class Client<G extends Game> implements Netplay<G> {
    private static final long FIRST_DATAGRAM_PATIENCE = 8 * Nanos.SECOND;

    private final GameType<G> type;
    private final Controls<? super G> controls;
    private final OptionalInt delay;
    private final Transport transport;
    private final Line line;
    private final Journal journal;
    private final Notices notices;
    private final LobbyView view;
    private final RoomClock clock = new RoomClock();
    private final Silence silence = new Silence();
    private final Transport.Inbox inbox = new Inbox();

    private final Bytes firstSeatSetup;
    private final Bytes firstOwnerSetup;
    private int id;
    private @Nullable Link link;
    private @Nullable Play<G> play;
    private @Nullable G placeholder;
    private @Nullable Ending ending;
    private @Nullable Refusal refusal;
    private Stats.Traffic trafficAtStart = Stats.Traffic.NONE;
    private @Nullable Stats finalStats;
    private boolean eager;
    private boolean closed;

    /** Says hello at once. {@code journal} hears of each match, beside any recording that the options ask for. */
    public Client(
            GameType<G> type,
            RoomCode code,
            Controls<? super G> controls,
            Options options,
            Transport transport,
            Journal journal) {
        this.type = type;
        this.controls = controls;
        this.transport = transport;
        delay = options.delay();
        delay.ifPresent(ticks ->
                Limits.check("The delay in ticks", ticks, 0, type.info().maxLead()));
        line = transport.line();
        notices = new Notices(options.events());
        this.journal = options.recording()
                .map(to -> journal.and(new Recorder(type.info(), to, notices::recordingFailed)))
                .orElse(journal);
        view = new LobbyView(type.info());
        firstSeatSetup = options.seatSetup();
        firstOwnerSetup = options.ownerSetup();
        eager = options.autoStart();
        line.send(new Hello(code, type.info(), options.name(), options.seats(), delay));
    }

    @Override
    public void update() {
        if (!closed) {
            long now = transport.poll(inbox);
            checkSilence(now);
            Play<G> running = running();
            if (running != null && !running.hasStarted()) {
                trafficAtStart = transport.traffic();
            }
            if ((running == null || !running.update(now)) && link != null && !closed) {
                link.idle(now);
            }
        }
        notices.deliver();
    }

    private void checkSilence(long now) {
        long silent = silence.nanos(now);
        if (link != null && !clock.isSet() && silent > FIRST_DATAGRAM_PATIENCE) {
            shut(new Refusal(
                    Reason.UNREACHABLE, "The host answers over TCP but not over UDP. Open its port for both."));
        } else if (silent > Silence.LIMIT) {
            shut(new Refusal(
                    link == null ? Reason.UNREACHABLE : Reason.HOST_LOST, "The host has not answered for 30 seconds."));
        }
    }

    private final class Inbox implements Transport.Inbox {
        @Override
        public void message(byte[] bytes) {
            try {
                if (!closed) {
                    handle(Messages.decode(bytes));
                }
            } catch (Malformed e) {
                shut(new Refusal(Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage()));
            }
        }

        @Override
        public boolean datagram(byte[] bytes, int length, long arrivedNanos) {
            Reader payload = link == null || closed ? null : link.open(transport.path(), bytes, length, arrivedNanos);
            if (payload == null) {
                return false;
            }
            silence.reset();
            Play<G> running = running();
            try {
                if (running != null && payload.remaining() > 0) {
                    running.receive(payload);
                }
            } catch (Malformed e) {
                shut(new Refusal(Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage()));
            }
            return true;
        }

        @Override
        public void closed(Refusal why) {
            shut(why);
        }
    }

    private void handle(Message message) throws Malformed {
        Play<G> running = running();
        if (message instanceof Refused refused) {
            refused(refused.refusal());
        } else if (message instanceof Welcome welcome && link == null) {
            id = welcome.member();
            link = Link.toRoom(welcome, transport.path(), clock);
            silence.reset();
        } else if (message instanceof LobbyState state && link != null) {
            lobbyChanged(state.lobby());
        } else if (message instanceof Chunk chunk) {
            view.add(chunk);
        } else if (message instanceof Begin begin && link != null && running == null) {
            begin(begin, link);
        } else if (message instanceof Ended ended && running != null && ended.match() == running.number()) {
            end(running, ended.reason(), ended.message());
        } else {
            throw new Malformed("a message out of place");
        }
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
        if (first && firstSeatSetup.size() > 0) {
            seatSetup(firstSeatSetup);
        }
        if (first && firstOwnerSetup.size() > 0 && isOwner()) {
            ownerSetup(firstOwnerSetup);
        }
        if (eager) {
            rematch();
        }
    }

    private void begin(Begin begin, Link link) throws Malformed {
        Setup setup = view.setup(begin.seed());
        List<Integer> seats = me().map(Lobby.Member::seats).orElse(List.of());
        if (seats.isEmpty()
                || begin.delay() > type.info().maxLead()
                || seats.stream().anyMatch(seat -> seat >= setup.seats())) {
            throw new Malformed("a match that this member cannot play");
        }
        int ticks = setup.rules().mode() == Mode.LOCKSTEP ? begin.delay() : delay.orElse(begin.delay());
        play = new Play<>(
                new Play.Context<>(type, controls, line, link, clock, notices), begin, setup, seats, ticks, journal);
        eager = false;
        ending = null;
        finalStats = null;
        trafficAtStart = transport.traffic();
    }

    private void end(Play<G> running, Ending.Reason reason, String message) {
        finalStats = stats();
        ending = running.end(reason, message);
        notices.ended(ending);
    }

    /** Leaves the room for good, against this member's will. */
    private void shut(Refusal why) {
        if (closed) {
            return;
        }
        Play<G> running = running();
        if (running == null) {
            notices.refused(why);
        } else {
            end(running, why.reason() == Reason.KICKED ? Ending.Reason.KICKED : Ending.Reason.HOST_LOST, why.message());
        }
        refusal = why;
        closed = true;
        line.close();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            line.send(new Leave());
            line.close();
            Play<G> running = running();
            if (running != null) {
                end(running, Ending.Reason.LEFT, "You left the match.");
            }
        }
        transport.awaitClosed();
        notices.deliver();
    }

    private @Nullable Play<G> running() {
        return ending == null ? play : null;
    }

    /** The follower of the current or latest match, for tools that look inside the engine. */
    public Optional<Follower<G>> follower() {
        return Optional.ofNullable(play).map(latest -> latest.follower);
    }

    @Override
    public Phase phase() {
        Play<G> running = running();
        if (closed) {
            return Phase.CLOSED;
        } else if (running != null) {
            return running.hasStarted() ? Phase.PLAYING : Phase.COUNTDOWN;
        }
        return view.lobby().isEmpty() ? Phase.CONNECTING : Phase.LOBBY;
    }

    @Override
    public G game() {
        if (play != null) {
            return play.follower.game();
        } else if (placeholder == null) {
            placeholder = type.create(setup());
        }
        return placeholder;
    }

    @Override
    public Setup setup() {
        return play == null ? Setup.of(type.rules(), 0) : play.setup;
    }

    @Override
    public int tick() {
        return play == null ? 0 : play.follower.simulated();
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
        return lobby().flatMap(lobby -> lobby.member(id));
    }

    @Override
    public List<Integer> seats() {
        return play == null ? List.of() : play.seats;
    }

    @Override
    public Duration countdown() {
        return play == null || ending != null ? Duration.ZERO : play.countdown();
    }

    @Override
    public Duration waiting() {
        return play == null ? Duration.ZERO : play.waiting();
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
        if (finalStats != null) {
            return finalStats;
        } else if (play == null || link == null) {
            return Stats.NONE;
        }
        int farthest = lobby().stream()
                .flatMap(lobby -> lobby.members().stream())
                .filter(member -> member.id() != id)
                .mapToInt(Lobby.Member::pingMillis)
                .max()
                .orElse(0);
        return play.stats(
                link.roundTrip().nanos() / Nanos.MILLI + farthest,
                transport.traffic().since(trafficAtStart));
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
        if (phase() == Phase.LOBBY && me().filter(Lobby.Member::ready).isEmpty()) {
            ready(true);
        } else if (phase() == Phase.LOBBY
                && isOwner()
                && lobby().filter(Lobby::canStart).isPresent()) {
            start();
        }
    }

    @Override
    public void rules(Rules rules) {
        line.send(new ChangeRules(type.info().check(rules)));
    }

    @Override
    public void kick(int memberId) {
        line.send(new Kick(memberId));
    }

    @Override
    public void ownerSetup(Bytes bytes) {
        sendSetup(Chunk.MATCH, bytes);
    }

    @Override
    public void seatSetup(Bytes bytes) {
        sendSetup(Math.max(1, id), bytes);
    }

    private void sendSetup(int slot, Bytes bytes) {
        Chunks.send(line, slot, Limits.checkSetup(bytes));
    }
}
