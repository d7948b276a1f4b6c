package dev.evenstep.input;

import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.transport.DatagramLink;

/**
 * Sends one receiver the cells that it has not acknowledged. They normally all fit one datagram, which so repeats every earlier one.
 * When they do not, it has the newest rows, and the oldest go again only once a repeated acknowledgement shows that they may be lost.
 */
public final class RedundantInputSender {
    private static final int MAX_BURST = 16;

    /** Rows differ in size, so a datagram is planned for fewer than the last one could have held. */
    private static final double FILL = 0.85;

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
    private int rowsThatFit = Integer.MAX_VALUE;
    private boolean ackRepeated;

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
        ackRepeated = tick == acknowledged || (ackRepeated && tick < acknowledged);
        acknowledged = Math.max(acknowledged, tick);
    }

    /** Returns how many datagrams it has sent. */
    public int send(DatagramLink link, long now) {
        int end = Math.max(acknowledged, Math.min(log.furthest(), acknowledged + log.reach()));
        int newest = Math.max(acknowledged, Math.min(sent, end - rowsThatFit));
        int reached = send(link, ackRepeated ? acknowledged : newest, end, now);
        ackRepeated = false;
        int datagrams = 1;
        for (; datagrams < MAX_BURST && reached < end; datagrams++) {
            reached = send(link, Math.max(reached, newest), end, now);
        }
        sent = Math.min(reached, log.end());
        return datagrams;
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
                double rows =
                        FILL * (to - from) * (DatagramLink.MAX_PLAINTEXT - start) / Math.max(1, out.size() - start);
                rowsThatFit = to > from ? Math.max(1, (int) rows) : rowsThatFit;
                return to;
            }
            to = from + Math.max(1, (to - from) * (DatagramLink.MAX_PLAINTEXT - start) / (out.size() - start));
        }
    }
}
