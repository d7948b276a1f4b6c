package dev.evenstep.cli.load;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.Setup;
import dev.evenstep.net.connect.GuestObserver;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.replication.ViewSender;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import org.jspecify.annotations.Nullable;

/** Measures what reaches one bot during its matches: how many bytes, and how punctually it gets each tick. */
final class BotMeter implements GuestObserver, ClientIoDriver.Inbox {
    /** The headers of IPv4 and UDP. */
    private static final int DATAGRAM_OVERHEAD = 28;
    /** Those of IPv4, TCP with timestamps, TLS and a WebSocket. */
    private static final int MESSAGE_OVERHEAD = 52 + 22 + 4;

    private final LoadCounters tally;
    private final int tickRate;
    private final boolean views;
    private ClientIoDriver.@Nullable Inbox guest;
    private long arrivedAt;
    private long bytes;

    // The latest tick of this match, and when it came.
    private int tick;
    private long tickAt;
    private long bytesAtTick;
    private TickSchedule timetable;

    private long measuredNanos;
    private long measuredTicks;
    private long measuredBytes;

    BotMeter(LoadCounters tally, int tickRate, boolean views) {
        this.tally = tally;
        this.tickRate = tickRate;
        this.views = views;
        timetable = new TickSchedule(tickRate);
    }

    @Override
    public ClientIoDriver.Inbox before(ClientIoDriver.Inbox guest) {
        this.guest = guest;
        return this;
    }

    @Override
    public void message(byte[] message, long arrivedNanos) {
        arrivedAt = arrivedNanos;
        bytes += message.length + MESSAGE_OVERHEAD;
        requireNonNull(guest).message(message, arrivedNanos);
    }

    @Override
    public boolean datagram(DatagramSender from, byte[] datagram, int length, long arrivedNanos) {
        bytes += length + DATAGRAM_OVERHEAD;
        if (tally.isMeasuring()) {
            tally.receivedPackets.increment();
        }
        arrivedAt = arrivedNanos;
        return requireNonNull(guest).datagram(from, datagram, length, arrivedNanos);
    }

    @Override
    public void closed(Refusal why, boolean unrecoverable) {
        requireNonNull(guest).closed(why, unrecoverable);
    }

    @Override
    public void begin(Setup setup) {
        tick = 0;
        timetable = new TickSchedule(tickRate);
    }

    @Override
    public void part(int number, int part, byte[] content) {
        reached(number, arrivedAt);
    }

    /** A frame has ended. A simulation runs its ticks itself, and the rows that confirm them come in bursts by design. */
    void ran(int ticks) {
        if (!views) {
            reached(ticks, ProcessClock.now());
        }
    }

    /** It has had {@code count} ticks by {@code now}. */
    void reached(int count, long now) {
        if (count <= tick) {
            return;
        }
        timetable.saw(count, now);
        if (tick > 0 && tally.isMeasuring()) {
            // Were only the newest tick counted, a match that stood still and then caught up would seem to have been on
            // time.
            for (int each = tick + 1; each <= count; each++) {
                tally.tick(now - timetable.dueNanos(views ? Math.min(count, viewWith(each)) : each));
            }
            measuredNanos += now - tickAt;
            measuredTicks += count - tick;
            measuredBytes += bytes - bytesAtTick;
        }
        tick = count;
        tickAt = now;
        bytesAtTick = bytes;
    }

    /** The tick of the view that should have brought {@code wanted}, counting on from the latest view. */
    private int viewWith(int wanted) {
        int ticksPerView = (tickRate + ViewSender.PER_SECOND - 1) / ViewSender.PER_SECOND;
        return wanted + Math.floorMod(tick - wanted, ticksPerView);
    }

    /** Adds this bot's rates to the tally, once the test is over. */
    void report() {
        if (measuredNanos > 0) {
            double seconds = measuredNanos / (double) Nanos.SECOND;
            tally.tickRates.accept(measuredTicks / seconds);
            tally.wireRates.accept(measuredBytes / seconds);
        }
    }
}
