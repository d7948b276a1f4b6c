package dev.evenstep.input;

import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.transport.DatagramLink;

/**
 * Sends one receiver the cells that it has not acknowledged. They normally all fit one datagram, which so repeats every
 * earlier one. When they do not, one datagram has the oldest rows, and a few more have those never yet sent.
 */
public final class RedundantInputSender {
    private static final int MAX_BURST = 4;

    /** Writes all that comes before spans that start at {@code firstTick}. */
    @FunctionalInterface
    public interface HeaderWriter {
        void write(ByteWriter out, int firstTick);
    }

    private final InputLog log;
    private final InputCodec codec;
    private final HeaderWriter header;

    /** The receiver has no true cell before this tick, so a span that starts here must be standalone. */
    private final int startTick;

    private int acknowledged;
    private int sent;

    /** For a receiver whose columns start at {@code startTick}. */
    public RedundantInputSender(InputLog log, int startTick, HeaderWriter header) {
        this.log = log;
        this.header = header;
        this.startTick = startTick;
        acknowledged = startTick;
        sent = startTick;
        codec = new InputCodec(log);
    }

    /** The first row that the receiver may lack. */
    public int acknowledged() {
        return acknowledged;
    }

    public void acknowledge(int tick) {
        acknowledged = Math.max(acknowledged, tick);
    }

    public void send(DatagramLink link, long now) {
        int end = Math.max(acknowledged, Math.min(log.furthest(), acknowledged + log.reach()));
        int reached = send(link, acknowledged, end, now);
        if (reached < end) {
            reached = Math.max(reached, sent);
            for (int burst = 1; burst < MAX_BURST && reached < end; burst++) {
                reached = send(link, reached, end, now);
            }
        }
        sent = Math.min(reached, log.end());
    }

    /** Sends the header, with an empty span for each column. */
    public void sendHeaderOnly(DatagramLink link, long now) {
        send(link, acknowledged, acknowledged, now);
    }

    /** Sends as many of the rows as fit, and returns the first that did not. One row always fits. */
    private int send(DatagramLink link, int from, int to, long now) {
        ByteWriter out = link.begin(now);
        header.write(out, from);
        int start = out.size();
        while (true) {
            codec.write(out.truncate(start), from, to, from > acknowledged || from == startTick);
            if (out.size() <= DatagramLink.MAX_PLAINTEXT) {
                link.send();
                return to;
            }
            to = from + Math.max(1, (to - from) * (DatagramLink.MAX_PLAINTEXT - start) / (out.size() - start));
        }
    }
}
