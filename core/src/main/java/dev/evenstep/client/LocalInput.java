package dev.evenstep.client;

import dev.evenstep.Controls;
import dev.evenstep.GameInfo;
import dev.evenstep.InputWriter;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.RedundantInputSender;
import dev.evenstep.input.SeatInputRing;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.transport.DatagramLink;
import java.util.List;
import java.util.stream.IntStream;

/** This member's side of its seats: it pulls input once for each tick, a delay ahead of the simulation, and sends it. */
final class LocalInput<G> implements InputWriter {
    final RedundantInputSender inputSender;

    private final InputLog log;
    private final Setup setup;
    private final Controls<? super G> controls;
    private final InputCell cell;
    private final int maxLead;
    private final InputCodec spans;

    /** With views, columns are numbered within the member, since the match may have too many seats for a mask. */
    private final boolean byLocalSeat;

    private List<Integer> seats = List.of();
    private int mask;
    private int delay;
    private int start;
    private int end;
    private int localSeat;
    private boolean news;
    private boolean stopped;

    LocalInput(GameInfo game, Setup setup, Controls<? super G> controls, RedundantInputSender.Header header) {
        this.setup = setup;
        this.controls = controls;
        maxLead = game.maxLead();
        byLocalSeat = setup.rules().mode().hasViews();
        log = new InputLog(game, Math.min(setup.seats(), Limits.LOG_SEATS));
        cell = log.newCell();
        spans = new InputCodec(log);
        inputSender = new RedundantInputSender(log, header);
    }

    InputLog log() {
        return log;
    }

    /** The seats that it is giving input for. */
    int mask() {
        return mask;
    }

    /** Forgets what was given, and gives input for {@code seats} from {@code tick} on. */
    void restart(List<Integer> seats, int tick) {
        this.seats = seats;
        mask = byLocalSeat ? (1 << seats.size()) - 1 : InputLog.mask(seats);
        start = tick;
        end = tick;
        log.restart(0);
        IntStream.range(0, seats.size()).forEach(local -> column(local).restart(tick));
        inputSender.restart(tick);
    }

    private SeatInputRing column(int local) {
        return log.column(byLocalSeat ? local : seats.get(local));
    }

    /** Writes its seats and a quarter of a second of their newest cells, or as many as fit, for a direct path. */
    void writeLatest(ByteWriter out) {
        int before = out.size();
        for (int count = maxLead / 2; ; count /= 2) {
            int from = Math.max(start, end - count);
            spans.write(out.truncate(before).varint(mask).varint(from), mask, from, end, true);
            if (out.size() <= DatagramLink.MAX_PLAINTEXT) {
                return;
            }
        }
    }

    /** Whether any input since the last call differs from what the room would have predicted. */
    boolean takeNews() {
        boolean taken = news;
        news = false;
        return taken;
    }

    /** A longer delay is made up with predicted cells, and a shorter one by pulling nothing, so no action is lost. */
    void delay(int ticks) throws MalformedException {
        if (ticks > maxLead) {
            throw new MalformedException("a delay of over half a second");
        }
        delay = ticks;
    }

    /** From now on it is always {@link #isFull}. */
    void stop() {
        stopped = true;
    }

    /** Whether it takes no input for the game's tick {@code simulated}, which would push out some that the room may still need. */
    boolean isFull(int simulated) {
        return stopped || (mask != 0 && simulated + delay - inputSender.acknowledged() >= log.reach());
    }

    /** Gives predicted cells up to the tick that is next to be pulled. */
    void pad(int simulated) {
        for (; mask != 0 && end < simulated + delay; end++) {
            for (int i = 0; i < seats.size(); i++) {
                SeatInputRing column = column(i);
                column.append(column.predict(cell));
            }
        }
    }

    /** Reads the input that is due when the game is about to run tick {@code simulated}, unless it has been read. */
    void pull(G game, int simulated) {
        pad(simulated);
        if (mask != 0 && end == simulated + delay) {
            for (localSeat = 0; localSeat < seats.size(); localSeat++) {
                cell.clear();
                controls.read(game, this);
                column(localSeat).put(end, cell);
                news |= column(localSeat).isNews(end, cell);
            }
            end++;
        }
    }

    @Override
    public Setup setup() {
        return setup;
    }

    @Override
    public int seat() {
        return seats.get(localSeat);
    }

    @Override
    public int localSeat() {
        return localSeat;
    }

    @Override
    public int tick() {
        return end;
    }

    @Override
    public int delay() {
        return delay;
    }

    @Override
    public int remaining() {
        return cell.room();
    }

    @Override
    public void putByte(int value) {
        cell.put((byte) value);
    }
}
