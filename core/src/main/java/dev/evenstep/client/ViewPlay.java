package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import dev.evenstep.play.Pacer;
import dev.evenstep.view.Predictor;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.Load;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A match with views as a member takes part in it. The room's ViewFeed is its peer, and has the layout of their packets. */
final class ViewPlay<G extends Game> implements Play<G>, Candidacy.Listener {

    private final Context<G> context;
    private final Setup setup;
    private final GameInfo game;
    private final Tether tether;
    private final long originNanos;
    private final OwnInput<G> input;
    private final Steering steering;
    private final Picture<G> picture;
    private final Candidacy<G> candidacy;
    private final Predictor predictor;

    private final Urgency urgency = new Urgency();
    private final Chunks chunks = new Chunks();

    private final int[] taken = new int[Limits.LOG_SEATS];

    private int run;
    private List<Integer> seats;
    private List<Integer> playing = List.of();
    private int stint;

    /** The next tick to give input for, less the delay. */
    private int next;

    private boolean rebase;
    private boolean started;
    private double waitingTicks;
    private double stalledTicks;
    private int lateInputs;

    private @Nullable Ended ended;

    ViewPlay(Context<G> context, Begin begin, Setup setup, List<Integer> seats) throws Malformed {
        this.context = context;
        this.setup = setup;
        this.seats = seats;
        game = context.type().info();
        tether = context.tether();
        originNanos = begin.originMicros() * Nanos.MICRO;
        input = new OwnInput<>(game, setup, context.controls(), this::writeHeader);
        input.delay(begin.delay());
        steering = new Steering(
                game.tickRate(),
                context.spectatorDelay(setup.rules()),
                tether.link().roundTrip().oneWayBoundNanos());
        picture = new Picture<>(context, setup);
        predictor = new Predictor(input.log(), setup.seats(), picture.cues);
        candidacy = new Candidacy<>(context.type(), setup, tether, this);
        run = begin.run();
        context.journal().begin(setup);
        stint = 1;
        if (run != 0 && !seats.isEmpty()) {
            seat(0, seats, 0);
        }
    }

    private void seat(int stint, List<Integer> playing, int tick) {
        this.stint = stint;
        this.playing = playing;
        input.restart(playing, tick);
        steering.restart(tick);
        Arrays.fill(taken, tick);
        rebase = true;
        context.journal().seated(playing, tick);
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public G game() {
        return picture.display().game();
    }

    @Override
    public int tick() {
        return isPredicting()
                ? predictor.number()
                : (int) Math.max(0, Math.min(picture.display().position(), picture.tick()));
    }

    private boolean isPredicting() {
        return !playing.isEmpty() && picture.tick() >= 0;
    }

    @Override
    public int confirmed() {
        return Math.max(0, picture.tick());
    }

    @Override
    public float alpha() {
        return isPredicting()
                ? steering.ahead.alpha(tick())
                : (float) Math.max(0, Math.min(1, picture.display().position() - tick()));
    }

    @Override
    public List<Integer> seats() {
        return seats;
    }

    @Override
    public void seats(List<Integer> seats) {
        this.seats = seats;
    }

    @Override
    public Netplay.Phase phase() {
        if (!started
                && position() < 0
                && stint == (seats.isEmpty() ? 1 : 0)
                && run != 0
                && (tether.clock.isSet() || stint == 0)) {
            return Netplay.Phase.COUNTDOWN;
        }
        return picture.tick() < 0 || (playing.isEmpty() && !seats.isEmpty())
                ? Netplay.Phase.CATCHING_UP
                : Netplay.Phase.PLAYING;
    }

    private double position() {
        return seats.isEmpty() ? steering.shownPosition() : steering.ahead.position();
    }

    @Override
    public Duration countdown() {
        Duration longest = setup.rules().countdown().plus(context.spectatorDelay(setup.rules()));
        double left = Math.min(-position(), Nanos.toTicks((double) longest.toNanos(), game.tickRate()));
        return Nanos.duration(phase() == Netplay.Phase.COUNTDOWN ? left : 0, game.tickRate());
    }

    @Override
    public Duration waiting() {
        return Nanos.duration(waitingTicks, game.tickRate());
    }

    /** Nothing here depends on another player's link, so the round trip is to the room alone. */
    @Override
    public Stats stats(double rttMillis, Stats.Traffic traffic) {
        return new Stats(
                tether.path(),
                tether.link().roundTrip().nanos() / Nanos.MILLI,
                tether.link().loss(),
                input.delay(),
                Math.round(stalledTicks),
                0,
                0,
                0,
                0,
                lateInputs,
                traffic);
    }

    @Override
    public void receive(Message message) throws Malformed {
        if (message instanceof Chunk chunk && chunk.cargo() == Cargo.VIEW) {
            Bytes whole = chunks.add(chunk).orElse(null);
            if (whole != null) {
                receive(new Reader(whole.toArray()));
                urgency.viewCameByStream();
            }
        } else if (message instanceof Chunk chunk && chunk.cargo() == Cargo.REMAINING_VIEWS) {
            Bytes whole = chunks.add(chunk).orElse(null);
            if (whole != null) {
                picture.readRemaining(new Reader(whole.toArray()));
            }
        } else if (message instanceof Delay delay) {
            input.delay(delay.ticks().orElse(0));
        } else if (message instanceof Load load && run == 0) {
            run = load.run();
        } else if (message instanceof Ended end) {
            ended = end;
        } else if (setup.rules().mode() != Mode.ELECTED || !candidacy.receive(message)) {
            throw new Malformed("a message out of place");
        }
    }

    @Override
    public void receive(Reader in) throws Malformed {
        int tag = in.varint();
        if (tag % 2 == 1) {
            candidacy.receive(tag / 2, in);
        } else if (run != 0 && tag == 2 * run) {
            readPacket(in);
        }
    }

    private void readPacket(Reader in) throws Malformed {
        int status = in.varint();
        List<Integer> granted =
                status % 2 == 0 ? List.of() : in.list(input.log().seats(), i -> i.varint(setup.seats() - 1));
        steering.slip(in.varint());
        boolean present = status / 2 % 2 == 0;
        int count = present ? in.varint(input.log().seats()) : 0;
        int received = present ? in.varint(Rules.NO_LIMIT + input.log().reach()) : 0;
        if (status / 2 > stint) {
            seat(status / 2, present ? granted : List.of(), received);
        }
        var included = new int[count];
        if (present) {
            long earliness = in.signed();
            lateInputs = Math.max(lateInputs, in.varint());
            for (int i = 0; i < count; i++) {
                included[i] = in.near(received, received);
            }
            if (status / 2 == stint) {
                input.backlog.acknowledge(Math.min(received, input.tick()));
                steering.arrived(received, earliness);
            }
        }
        if (in.remaining() > 0 && picture.read(in, candidacy.watched())) {
            rebase = true;
            System.arraycopy(included, 0, taken, 0, status / 2 == stint ? count : 0);
        }
    }

    /** See {@link Netplay#simulate}. */
    void simulate(boolean wanted) {
        if (setup.rules().mode() == Mode.ELECTED && ended == null && !(wanted && seats.isEmpty())) {
            candidacy.simulate(wanted);
        }
    }

    /** The member that it takes to be simulating, or 0. */
    int watched() {
        return candidacy.watched();
    }

    @Override
    public void watching(int member) {
        context.events().authority(member, confirmed());
    }

    @Override
    public void drop() {
        picture.keepOnly(tether.member());
    }

    @Override
    public boolean update(long now) {
        if (run == 0 || !tether.clock.isSet()) {
            return false;
        }
        double passed = steering.frame(now, tether.clock.roomNanos(now) - originNanos, input.delay(), seats.isEmpty());
        if (rebase) {
            steering.viewed(
                    picture.tick(), seats.isEmpty() ? setup.rules().spectators().delay() : Duration.ZERO);
        }
        show();
        if (ended == null && tether.isLinked()) {
            candidacy.update(now);
        }
        if (ended != null) {
            return false;
        }
        boolean stalled =
                isPredicting() ? !giveInput() : steering.shownPosition() > confirmed() + game.tickRate() / 4.0;
        stalled &= Math.max(next, confirmed()) < setup.rules().tickLimit();
        waitingTicks = stalled ? waitingTicks + passed : 0;
        stalledTicks += stalled && started ? passed : 0;
        if (!started && phase() == Netplay.Phase.PLAYING) {
            started = true;
            context.events().started(stint == 0 ? 0 : tick());
        }
        send(now);
        return true;
    }

    private void show() {
        hear(seats.isEmpty() ? steering.shownPosition() : Double.POSITIVE_INFINITY);
        picture.display().show(steering.shownPosition());
        if (rebase && picture.tick() >= 0) {
            rebase = false;
            next = Math.max(next, picture.tick());
            predictor.rebase(picture.display(), picture.tick(), playing, taken, Math.min(next, horizon()));
        }
    }

    private void hear(double position) {
        picture.hear(position, steering.shownPosition() - game.tickRate());
    }

    /** The tick beyond which it predicts nothing, until a newer view comes. */
    private int horizon() {
        return Math.min(setup.rules().tickLimit(), confirmed() + 3 * game.tickRate() / 2);
    }

    /** Reads the controls for each tick that is due, and shows the result at once. Returns false if it could not. */
    private boolean giveInput() {
        Pacer pacer = steering.ahead;
        // After a pause, the ticks that have gone by are left to the room's prediction.
        next = (int) Math.max(next, Math.min(horizon(), pacer.position() - pacer.budget()));
        for (boolean first = true; pacer.isDue(next, first); first = false) {
            if (next >= horizon() || input.isFull(next)) {
                return false;
            }
            input.pad(next);
            predictor.predict(picture.display(), next);
            input.pull(picture.display().game(), next++);
            predictor.predict(picture.display(), next);
            if (input.takeNews()) {
                urgency.news(input.tick(), tether.link().isLossy());
            }
        }
        return true;
    }

    private void send(long now) {
        if (tether.isLinked()
                && urgency.isDue(
                        input.backlog.acknowledged(),
                        picture.views.hasUntoldLoss(),
                        tether.link().isLossy(),
                        now)) {
            if (playing.isEmpty()) {
                input.backlog.sendNothing(tether.link(), 0, now);
            } else {
                input.backlog.send(tether.link(), input.mask(), now);
                steering.sent(input.tick());
            }
            urgency.sent(now);
        }
    }

    private void writeHeader(Writer out, int from) {
        picture.views.acknowledge(out.varint(2L * run).varint(stint));
        if (!playing.isEmpty()) {
            out.varint(from);
        }
    }

    @Override
    public boolean isEnding() {
        return ended != null;
    }

    @Override
    public Optional<Ending> ending() {
        // Only a spectator with a delay has a reason to play the end out at its own pace.
        boolean watching = seats.isEmpty()
                && !context.spectatorDelay(setup.rules()).isZero()
                && tether.clock.isSet()
                && picture.display().position() < confirmed();
        return ended == null || watching ? Optional.empty() : Optional.of(end(ended.reason(), ended.message()));
    }

    @Override
    public Ending end(Ending.Reason reason, String message) {
        playing = List.of();
        if (ended != null || context.spectatorDelay(setup.rules()).isZero()) {
            hear(Double.POSITIVE_INFINITY);
            picture.display().rebase(playing);
            picture.display().show(Double.POSITIVE_INFINITY);
        }
        return close(new Ending(reason, endTick(), OptionalLong.empty(), message));
    }

    @Override
    public Ending fail(Throwable thrown) {
        playing = List.of();
        Ending ending =
                close(Reports.failureEnding("after tick " + confirmed(), endTick(), OptionalLong.empty(), thrown));
        return new Reports<>(context, setup).failure(ending, thrown, Bytes.EMPTY);
    }

    private int endTick() {
        return ended == null ? confirmed() : ended.tick();
    }

    private Ending close(Ending ending) {
        picture.cues.retractAll();
        context.journal().end(ending);
        return ending;
    }

    @Override
    public void stopInput() {
        input.stop();
    }
}
