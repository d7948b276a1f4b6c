package dev.evenstep.cli.load;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.Setup;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.log.Log;
import dev.evenstep.net.port.Tap;
import dev.evenstep.wire.Nanos;
import org.jspecify.annotations.Nullable;

/** Measures what reaches one bot during its matches: how many bytes, and how punctually the room's ticks. */
final class Meter implements Tap, Transport.Inbox {
    /** The headers of IPv4 and UDP. */
    private static final int DATAGRAM_OVERHEAD = 28;
    /** Those of IPv4, TCP with timestamps, TLS and a WebSocket. */
    private static final int MESSAGE_OVERHEAD = 52 + 22 + 4;

    private final Tally tally;
    private final int tickRate;
    private Transport.@Nullable Inbox guest;
    private long arrivedAt;
    private long bytes;

    // The latest tick of this match, when it came, and the start of the match if its promptest tick was on time.
    private int tick;
    private long tickAt;
    private long bytesAtTick;
    private long origin;

    private long measuredNanos;
    private long measuredTicks;
    private long measuredBytes;

    Meter(Tally tally, int tickRate) {
        this.tally = tally;
        this.tickRate = tickRate;
    }

    @Override
    public Transport.Inbox before(Transport.Inbox guest) {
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
    public boolean datagram(DataPath from, byte[] datagram, int length, long arrivedNanos) {
        bytes += length + DATAGRAM_OVERHEAD;
        arrivedAt = arrivedNanos;
        return requireNonNull(guest).datagram(from, datagram, length, arrivedNanos);
    }

    @Override
    public void closed(Refusal why, boolean hopeless) {
        requireNonNull(guest).closed(why, hopeless);
    }

    @Override
    public void begin(Setup setup) {
        tick = 0;
        origin = Long.MAX_VALUE;
    }

    @Override
    public void row(int number, Log log) {
        reached(number + 1);
    }

    @Override
    public void part(int number, int part, byte[] content) {
        reached(number);
    }

    /** The latest datagram showed that the room has run this many ticks. */
    private void reached(int count) {
        if (count <= tick) {
            return;
        }
        long start = arrivedAt - count * Nanos.SECOND / tickRate;
        origin = Math.min(origin, start);
        if (tick > 0 && tally.isMeasuring()) {
            // Were only this tick counted, a room that stood still and then caught up would seem to have been on time.
            for (int each = tick + 1; each <= count; each++) {
                tally.tickLateness.add(
                        (start - origin + (count - each) * Nanos.SECOND / tickRate) / (double) Nanos.MILLI);
            }
            measuredNanos += arrivedAt - tickAt;
            measuredTicks += count - tick;
            measuredBytes += bytes - bytesAtTick;
        }
        tick = count;
        tickAt = arrivedAt;
        bytesAtTick = bytes;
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
