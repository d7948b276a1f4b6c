package dev.evenstep.transport.p2p;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.HolePunchProbe;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.DatagramSender;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Opens a direct path through two routers, and proves it. Each member sends the other a token that stands for the address
 * it was sent to, and uses an address whose token comes back. An answer is never larger than what it answers.
 */
public final class HolePuncher {
    private static final int ROUNDS = 10;
    private static final long INTERVAL = 250 * Nanos.MILLI;
    private static final int MAX_ANSWERS = 200;

    private final DatagramLink link;
    private final Bytes secret;
    private final List<DatagramSender> candidates;
    private int roundsLeft;
    private int answers;
    private long probeAt;

    /** The other member must not know {@code secret}, or it could prove an address that is not its own. */
    public HolePuncher(DatagramLink link, Bytes secret, List<DatagramSender> candidates) {
        this.link = link;
        this.secret = secret;
        this.candidates = candidates;
    }

    /** Allows a few rounds of probes. Until then it only answers the other's. */
    public void start() {
        roundsLeft = ROUNDS;
        answers = 0;
    }

    /** Call it each frame while the path is not open. */
    public void probe(long now) {
        if (roundsLeft > 0 && now >= probeAt) {
            roundsLeft--;
            probeAt = now + INTERVAL;
            candidates.forEach(candidate -> send(candidate, token(candidate), HolePunchProbe.NONE));
        }
    }

    /** If a path is {@code wanted} and this probe proves one, the link gets it. Returns whether it did. */
    boolean receive(DatagramSender from, HolePunchProbe probe, boolean wanted) {
        long own = wanted ? token(from) : HolePunchProbe.NONE;
        boolean proven = wanted && probe.echo() == own;
        if (proven) {
            link.path(from);
        }
        if (probe.token() != HolePunchProbe.NONE && answers < MAX_ANSWERS) {
            answers++;
            send(from, proven ? HolePunchProbe.NONE : own, probe.token());
        }
        return proven;
    }

    private void send(DatagramSender to, long token, long echo) {
        new HolePunchProbe(token, echo).write(link.beginBare());
        link.sendTo(to);
    }

    private long token(DatagramSender path) {
        ByteWriter named = new ByteWriter().bytes(secret).i32(link.id());
        path.endpoint().ifPresent(endpoint -> UdpEndpoint.CODEC.write(named, endpoint));
        return ByteBuffer.wrap(named.toBytes().sha256().toArray()).getLong() | 1;
    }
}
