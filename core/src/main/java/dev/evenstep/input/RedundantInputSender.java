package dev.evenstep.input;

import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.transport.DatagramLink;

/**
 * Sends one receiver the cells that it has not acknowledged. They normally all fit one datagram, which so repeats every
 * earlier one. When they do not, one datagram has the oldest rows, and a few more have those never yet sent.
 */
public final class RedundantInputSender {
    private static final int MAX_BURST = 4;

    /** The packet that carries the spans. */
    @FunctionalInterface
    public interface Header {
        /** Writes all that comes before spans that start at {@code from}. */
        void write(ByteWriter out, int from);
    }

    private final InputLog log;
    private final InputCodec spans;
    private final Header header;
    private int acknowledged;
    private int sent;

    /** The receiver has no true cell before this tick, so a span that starts here cannot lean on one. */
    private int first = -1;

    public RedundantInputSender(InputLog log, Header header) {
        this.log = log;
        this.header = header;
        spans = new InputCodec(log);
    }

    /** The first row that the receiver may lack. */
    public int acknowledged() {
        return acknowledged;
    }

    /** Goes on from {@code tick}, for a receiver that has restarted its columns there. */
    public void restart(int tick) {
        first = tick;
        acknowledged = tick;
        sent = tick;
    }

    public void acknowledge(int tick) {
        acknowledged = Math.max(acknowledged, tick);
    }

    public void send(DatagramLink link, int seats, long now) {
        int end = Math.max(acknowledged, Math.min(log.furthest(seats), acknowledged + log.reach()));
        int reached = send(link, seats, acknowledged, end, now);
        if (reached < end) {
            reached = Math.max(reached, sent);
            for (int burst = 1; burst < MAX_BURST && reached < end; burst++) {
                reached = send(link, seats, reached, end, now);
            }
        }
        sent = Math.min(reached, log.end(seats));
    }

    /** Sends the header alone, with an empty span for each of {@code seats}. */
    public void sendNothing(DatagramLink link, int seats, long now) {
        send(link, seats, acknowledged, acknowledged, now);
    }

    /** Sends as many of the rows as fit, and returns the first that did not. One row always fits. */
    private int send(DatagramLink link, int seats, int from, int to, long now) {
        ByteWriter out = link.begin(now);
        header.write(out, from);
        int start = out.size();
        while (true) {
            spans.write(out.truncate(start), seats, from, to, from > acknowledged || from == first);
            if (out.size() <= DatagramLink.MAX_PLAINTEXT) {
                link.send();
                return to;
            }
            to = from + Math.max(1, (to - from) * (DatagramLink.MAX_PLAINTEXT - start) / (out.size() - start));
        }
    }
}
