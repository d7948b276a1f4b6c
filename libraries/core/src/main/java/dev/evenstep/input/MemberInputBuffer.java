package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.InputAck;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.InputEnded;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The room's end of one member's input, in every mode. It keeps whether the member's seats are present (see {@link PresenceEpoch}),
 * and the input that it has offered for them until the {@link InputSequencer} takes that. {@link LocalInput} is the other end.
 */
public final class MemberInputBuffer {
    private static final Codec<Optional<InputEnded>> LAST_ENDED = MessageCodec.INPUT_ENDED.optional();

    private final GameInfo game;
    private final MatchClock clock;
    private final Consumer<InputEnded> onEnded;
    private final Runnable onEpochChanged;

    /** Runs while the match needs the member's input, and the member shows no progress. */
    private final IdleTimer idle = new IdleTimer();

    private int epoch = PresenceEpoch.FIRST_AWAY;
    private boolean epochEchoed;

    // Of the latest present epoch. The log and the mergers have a column for each of its seats.
    private List<Integer> seats = List.of();
    private int startTick;
    private InputLog offered;
    private InputCodec codec;
    private LateInputMerger[] mergers = {};

    /** What its member was last told, which a recovery may have lost. */
    private Optional<InputEnded> lastEnded = Optional.empty();

    private int lateInEarlierEpochs;
    private int unpredictedCells;
    private int maxLag = InputCell.MAX_LAG;
    private double earliness;
    private double graceTicks;

    /** {@code onEnded} hears of the end of each present epoch, if the input is actions. */
    MemberInputBuffer(GameInfo game, MatchClock clock, Consumer<InputEnded> onEnded, Runnable onEpochChanged) {
        this.onEpochChanged = onEpochChanged;
        this.onEnded = onEnded;
        this.game = game;
        this.clock = clock;
        offered = new InputLog(game, 0);
        codec = new InputCodec(offered);
    }

    public boolean isPresent() {
        return PresenceEpoch.isPresent(epoch);
    }

    public void goAway() {
        goAway(Collections.nCopies(seats.size(), 0));
    }

    /** The same, where the log has {@code laterBytes} of each seat's actions beyond those that were taken from here. */
    public void goAway(List<Integer> laterBytes) {
        reportEnd(laterBytes);
        epoch = PresenceEpoch.nextAway(epoch);
        onEpochChanged.run();
    }

    private void reportEnd(List<Integer> laterBytes) {
        if (isPresent() && !game.input().isHeld()) {
            lastEnded = Optional.of(new InputEnded(epoch, takenTicks(), laterBytes));
            repeatLastEnd();
        }
    }

    public void repeatLastEnd() {
        lastEnded.ifPresent(onEnded);
    }

    private List<Integer> takenTicks() {
        var ticks = new ArrayList<Integer>(mergers.length);
        for (LateInputMerger merger : mergers) {
            ticks.add(merger.taken());
        }
        return ticks;
    }

    public int epoch() {
        return epoch;
    }

    /** Whether it has heard that the member knows of its present epoch. */
    public boolean isEpochEchoed() {
        return epochEchoed;
    }

    /** The seats of the latest present epoch.  */
    public List<Integer> seats() {
        return seats;
    }

    /** Makes the seats present from tick 0 on, as their member assumes without being told. */
    public void beginFirstEpoch(List<Integer> seats) {
        begin(PresenceEpoch.FIRST_PRESENT, seats, 0);
    }

    void beginNextEpoch(List<Integer> seats, int tick) {
        reportEnd(Collections.nCopies(this.seats.size(), 0));
        begin(PresenceEpoch.nextPresent(epoch), seats, tick);
    }

    void begin(int epoch, List<Integer> seats, int tick) {
        lateInEarlierEpochs = lateInputs();
        this.epoch = epoch;
        this.seats = seats;
        onEpochChanged.run();
        epochEchoed = false;
        startTick = tick;
        offered = new InputLog(game, seats.size()).restart(tick);
        codec = new InputCodec(offered);
        mergers = new LateInputMerger[seats.size()];
        Arrays.setAll(mergers, column -> new LateInputMerger(offered, column));
        Arrays.stream(mergers).forEach(merger -> merger.seek(tick));
        idle.reset();
    }

    /**
     * Takes the rest of a packet that the member sent in {@code packetEpoch}. Input of any other epoch than the current is ignored.
     * Returns whether the member knows that it is away, and so may be given its seats again.
     */
    public boolean receive(int packetEpoch, int firstTick, ByteReader in, long now) throws MalformedException {
        if (packetEpoch == epoch && isPresent()) {
            epochEchoed = true;
            read(in, firstTick, now);
        }
        return packetEpoch == epoch && !isPresent();
    }

    private void read(ByteReader in, int firstTick, long now) throws MalformedException {
        // An honest member is ahead by its input delay, by up to a second for its link, and by its clock's error.
        int limit = (int) clock.furthestPosition(now) + game.maxLead() + 2 * game.tickRate();
        // No cell is stored from here on, so a packet that is refused below leaves only cells that an honest one could
        // have had.
        int storableEnd = Math.min(limit, storableEnd());
        int before = offered.end();
        if (firstTick < before - 2 * offered.reach()) {
            throw new MalformedException("input for a tick that is long past");
        }
        int end = codec.read(in, firstTick, storableEnd, false);
        if (offered.end() > before) {
            earliness = offered.end() - 1 - clock.unstoppedPosition(now);
            idle.reset();
        }
        if (end > limit) {
            throw new MalformedException("input for a tick that is too far ahead");
        }
        in.end();
    }

    /** Cells from this tick on would push some that have not been taken out of the ring. */
    private int storableEnd() {
        int end = Integer.MAX_VALUE;
        for (LateInputMerger merger : mergers) {
            end = Math.min(end, merger.taken() + offered.reach());
        }
        return end;
    }

    /** A packet of {@code packetEpoch} has shown progress in some other way than by new input. */
    public void resetIdleTimer(int packetEpoch) {
        if (packetEpoch == epoch) {
            idle.reset();
        }
    }

    /** The first tick for which one of its seats has offered nothing. */
    public int receivedTick() {
        return offered.end();
    }

    /** Times how long the match, which has confirmed the rows before {@code confirmedTick}, has needed this member's input. */
    long idleNanos(int confirmedTick, long now) {
        if (receivedTick() > confirmedTick || clock.isHolding(confirmedTick, now)) {
            idle.reset();
        }
        return idle.nanos(now);
    }

    /** Appends the cells before {@code end} to its seats' columns of {@code log}. Any that it lacks are predicted.
     * Returns how many of them differ from their prediction. */
    int moveInto(InputLog log, int end, InputCell cell) {
        int before = unpredictedCells;
        for (int i = 0; i < mergers.length; i++) {
            SeatInputRing column = log.column(seats.get(i));
            for (int tick = column.end(); tick < end; tick++) {
                if (tick < startTick) {
                    cell.markAway();
                } else if (receivedTick() == startTick && !column.isAway(tick - 1)) {
                    // A new process has taken over a seat that is present, and has given nothing yet.
                    column.predict(cell);
                } else {
                    mergers[i].merge(tick, cell);
                    cell.lag(Math.min(cell.lag(), maxLag));
                }
                column.append(cell);
                unpredictedCells += column.isUnpredicted(tick, cell) ? 1 : 0;
            }
        }
        return unpredictedCells - before;
    }

    /** From now on the log takes no greater lag than this from the member, whatever it states. */
    public void limitLag(double nanos) {
        maxLag = (int) Nanos.toTicks(nanos, InputCell.LAG_UNITS_PER_SECOND);
    }

    /** How many of the cells that it has put into the log differ from their prediction. */
    public int unpredictedCells() {
        return unpredictedCells;
    }

    /** Under FILL, how many ticks after its time a cell is still waited for. */
    double graceTicks() {
        return graceTicks;
    }

    public void setGraceTicks(double ticks) {
        graceTicks = ticks;
    }

    /** The first tick of input of the seat with that index that has not gone into the log. */
    public int takenTick(int index) {
        return mergers[index].taken();
    }

    /** How many ticks before it was due the newest input came. */
    public double earliness() {
        return earliness;
    }

    private int lateInputs() {
        int late = lateInEarlierEpochs;
        for (LateInputMerger merger : mergers) {
            late += merger.late();
        }
        return late;
    }

    /** Fills in what a packet tells the member of its seats and its input. In an away epoch it acknowledges {@code awayTick}. */
    public void acknowledge(InputAck ack, int awayTick) {
        ack.epoch = epoch;
        ack.seats = isPresent() && !epochEchoed ? seats : List.of();
        ack.slipTicks = clock.slip();
        ack.receivedTick = isPresent() ? receivedTick() : awayTick;
        ack.lateInputs = lateInputs();
    }

    /**
     * Takes the input that a member has reported to a recovered room. Returns false if that is of another epoch, or does not follow
     * on from what the journal had.
     */
    public boolean addReported(int reportedEpoch, Bytes packed) throws MalformedException {
        return isPresent()
                && reportedEpoch == epoch
                && codec.unpackCells(packed, storableEnd(), false) <= offered.end();
    }

    /** Goes away in an epoch that is later than {@code reportedEpoch}, which the member has from an earlier room. */
    public void goAwayAfter(int reportedEpoch) {
        goAway();
        epoch = Math.max(epoch, PresenceEpoch.nextAway(reportedEpoch));
    }

    /** The first tick of its latest present epoch. Its seats are away before that. */
    public int startTick() {
        return startTick;
    }

    /** See {@link LateInputMerger#skipIfMerged}. */
    public boolean skipIfMerged(int seat, int tick, InputCell logged, boolean mayBeLate) {
        return mergers[seats.indexOf(seat)].skipIfMerged(tick, logged, mayBeLate, codec.cell());
    }

    /** Its presence, and the input that has not been taken. */
    public void serialize(Serializer io) throws MalformedException {
        epoch = io.value(epoch, Codec.VARINT);
        lastEnded = io.value(lastEnded, LAST_ENDED);
        if (!isPresent()) {
            return;
        }
        List<Integer> storedSeats = io.value(seats, ValueCodec.SEATS);
        startTick = io.value(startTick, Codec.TICK);
        List<Integer> taken = io.value(takenTicks(), Codec.TICK.list(storedSeats.size()));
        // The cell before the next one to take predicts any that come late.
        int from = Math.max(startTick, taken.isEmpty() ? 0 : Collections.min(taken) - 1);
        Bytes cells = io.bytes(
                io.isReading()
                        ? Bytes.EMPTY
                        : codec.packCells(new ByteWriter(), from, from + offered.reach())
                                .toBytes());
        if (io.isReading()) {
            begin(epoch, storedSeats, startTick);
            offered.restart(from);
            codec.unpackCells(cells, Integer.MAX_VALUE, false);
            for (int i = 0; i < mergers.length; i++) {
                if (i >= taken.size() || !mergers[i].seek(taken.get(i))) {
                    throw new MalformedException("input that was taken, but never offered");
                }
            }
        }
    }
}
