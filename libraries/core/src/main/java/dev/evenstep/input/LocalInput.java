package dev.evenstep.input;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.InputAck;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.PeerInputHeader;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.transport.DatagramLink;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member's end of its own input, in every mode. It follows the room's word on which seats it is present in (see
 * {@link PresenceEpoch}), reads the controls once for each tick, an input delay ahead of the simulation, and sends the cells until
 * they are acknowledged. {@link MemberInputBuffer} is the other end.
 */
public final class LocalInput<G> {
    private final GameInfo game;
    private final ControlsReader<G> controls;
    private final RedundantInputSender.HeaderWriter header;
    private final InputCell cell;

    /** For each seat of the match, its column of {@link #log}, or null. */
    private final @Nullable SeatInputRing[] columnsBySeat;

    private int epoch = PresenceEpoch.UNKNOWN;

    // Of the current epoch. The log has a column for each of its seats.
    private List<Integer> seats = List.of();
    private InputLog log;
    private InputCodec codec;
    private RedundantInputSender sender;
    private int startTick;
    private int endTick;

    private int delay;
    private int quietTicks;
    private int lateInputs;

    private boolean hasUnpredictedCell;
    private boolean stopped;
    private double shownTick = Double.POSITIVE_INFINITY;

    public LocalInput(GameInfo game, ControlsReader<G> controls, RedundantInputSender.HeaderWriter header) {
        this.game = game;
        this.controls = controls;
        this.header = header;
        cell = new InputCell(game.input());
        columnsBySeat = new SeatInputRing[controls.setup().seats()];
        beginEpoch(PresenceEpoch.UNKNOWN, List.of(), 0);
    }

    /** Forgets what was given, and gives input for {@code seats} from {@code tick} on. */
    public void beginEpoch(int epoch, List<Integer> seats, int tick) {
        this.epoch = epoch;
        this.seats = seats;
        startTick = tick;
        endTick = tick;
        log = new InputLog(game, seats.size()).restart(tick);
        codec = new InputCodec(log);
        sender = new RedundantInputSender(log, tick, header);
        Arrays.setAll(columnsBySeat, seat -> seats.contains(seat) ? log.column(seats.indexOf(seat)) : null);
    }

    /** Call it before the current epoch is left. */
    public void closeEpoch(DroppedActions dropped) {
        if (isPresent() && !game.input().isHeld()) {
            dropped.onEpochClosed(epoch, seats, log);
        }
    }

    /** Takes the room's word on the current epoch, or on an earlier one. */
    public void acknowledge(InputAck ack) {
        if (ack.epoch == epoch && isPresent()) {
            sender.acknowledge(Math.min(ack.receivedTick, endTick));
        }
        lateInputs = Math.max(lateInputs, ack.lateInputs);
    }

    public int epoch() {
        return epoch;
    }

    public boolean isPresent() {
        return !seats.isEmpty();
    }

    /** The seats that it is giving input for. */
    public List<Integer> presentSeats() {
        return seats;
    }

    /** It has a column for each of the {@link #presentSeats}, and is another log in each epoch. */
    public InputLog log() {
        return log;
    }

    /** The cells that it has given for a seat of the match; null unless it is present in that seat. */
    public @Nullable SeatInputRing column(int seat) {
        return columnsBySeat[seat];
    }

    /** The room has the input before this tick. */
    public int acknowledged() {
        return sender.acknowledged();
    }

    /** How many of its inputs the room has moved to a later tick. */
    public int lateInputs() {
        return lateInputs;
    }

    /** Sends the header and the input that has not been acknowledged, and returns how many datagrams that took. */
    public int send(DatagramLink link, long now) {
        return sender.send(link, now);
    }

    /** Its latest cells, for a recovered room that may lack some which an earlier one had acknowledged. */
    public Bytes packTail() {
        return codec.packTail(startTick, log.reach());
    }

    /** Writes a quarter of a second of its newest cells, or as many as fit, for a direct path. */
    public void writeLatest(ByteWriter out, int matchId) {
        int before = out.size();
        for (int count = game.maxLead() / 2; ; count /= 2) {
            int from = Math.max(startTick, endTick - count);
            PeerInputHeader.write(out.truncate(before), matchId, seats, from);
            codec.write(out, from, endTick, true);
            if (out.size() <= DatagramLink.MAX_PLAINTEXT) {
                return;
            }
        }
    }

    /** Whether any input since the last call differs from what the room would have predicted. */
    public boolean takeUnpredicted() {
        boolean taken = hasUnpredictedCell;
        hasUnpredictedCell = false;
        return taken;
    }

    /** A longer delay is made up with predicted cells, and a shorter one by reading nothing, so no action is lost. */
    public void setDelay(int ticks) throws MalformedException {
        if (ticks > game.maxLead()) {
            throw new MalformedException("a delay of over half a second");
        }
        delay = ticks;
    }

    /** Whether the controls have ever written a byte. Those of a game that is played by commands alone never do. */
    public boolean hasWritten() {
        return controls.hasWritten();
    }

    /** Gives input this much further ahead than the delay asks, so that packets can be rare. */
    public void setQuietTicks(int ticks) {
        quietTicks = ticks;
    }

    /** From now on it is always {@link #isFull}. */
    public void stop() {
        stopped = true;
    }

    /** Whether it takes no input for the game's tick {@code simulated}, which would push out some that the room may still need. */
    public boolean isFull(int simulated) {
        return stopped || (isPresent() && simulated + delay + quietTicks - acknowledged() >= log.reach());
    }

    /** Gives predicted cells up to the tick whose controls are read next. */
    public void pad(int simulated) {
        for (; isPresent() && endTick < simulated + delay + quietTicks; endTick++) {
            for (int i = 0; i < seats.size(); i++) {
                log.column(i).append(log.column(i).predict(cell));
            }
        }
    }

    /** Reads the input that is due when the game is about to run tick {@code simulated}, unless it has been read. */
    public void readControls(G game, int simulated) {
        pad(simulated);
        if (isPresent() && endTick == simulated + delay + quietTicks) {
            for (int i = 0; i < seats.size(); i++) {
                InputCell given = controls.read(game, seats.get(i), i, endTick, endTick - simulated);
                log.column(i)
                        .put(endTick, this.game.input().hasLag() ? given.lag(lagFor(given, log.column(i))) : given);
                hasUnpredictedCell |= log.column(i).isUnpredicted(endTick, cell);
            }
            endTick++;
        }
    }

    /** The tick at which the player sees the others, from which each input's lag is counted. Until this is called there is no lag. */
    public void setShownTick(double tick) {
        shownTick = tick;
    }

    /** While nothing else changes, an error of up to a tick stands, so that the room can go on predicting the input. */
    private int lagFor(InputCell given, SeatInputRing column) {
        double units = (endTick - shownTick) * InputCell.LAG_UNITS_PER_SECOND / game.tickRate();
        int lag = (int) Math.max(0, Math.min(units + 0.5, InputCell.MAX_LAG));
        InputCell previous = column.predict(cell);
        boolean stands = given.hasSameInput(previous)
                && InputCell.lagTicks(Math.abs(lag - previous.lag()), game.tickRate()) <= 1;
        return stands ? previous.lag() : lag;
    }

    /** The first tick for which it has given no input. */
    public int tick() {
        return endTick;
    }

    public int delay() {
        return delay;
    }
}
