package dev.evenstep.transport;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.time.Nanos;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Opens a direct path through two routers, and proves it. Each member sends the other a token that stands for the address
 * it was sent to, and uses an address whose token comes back. An answer is never larger than what it answers.
 *
 * <pre>
 * probe = | 0 | token, or 0 if no answer is needed: 8 | the other's token, or 0: 8 |
 * </pre>
 */
public final class HolePuncher {
    private static final int ROUNDS = 10;
    private static final long INTERVAL = 250 * Nanos.MILLI;
    private static final int MAX_ANSWERS = 200;

    private final DatagramLink link;
    private final Bytes secret;
    private final List<DatagramPath> candidates;
    private int roundsLeft;
    private int answers;
    private long probeAt;

    /** The other member must not know {@code secret}, or it could prove an address that is not its own. */
    public HolePuncher(DatagramLink link, Bytes secret, List<DatagramPath> candidates) {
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
            candidates.forEach(candidate -> send(candidate, token(candidate), 0));
        }
    }

    /** Takes a probe after its first byte. If a path is {@code wanted} and this proves one, the link gets it. */
    public boolean receive(DatagramPath from, ByteReader in, boolean wanted) throws MalformedException {
        long theirs = in.i64();
        long echo = in.i64();
        long own = wanted ? token(from) : 0;
        boolean proven = wanted && echo == own;
        if (proven) {
            link.path(from);
        }
        if (theirs != 0 && answers < MAX_ANSWERS) {
            answers++;
            send(from, proven ? 0 : own, theirs);
        }
        return proven;
    }

    private void send(DatagramPath to, long token, long echo) {
        link.beginBare().u8(0).i64(token).i64(echo);
        link.sendTo(to);
    }

    private long token(DatagramPath path) {
        ByteWriter named = new ByteWriter().bytes(secret).i32(link.id());
        path.endpoint().ifPresent(endpoint -> UdpEndpoint.write(named, endpoint));
        return ByteBuffer.wrap(Bytes.of(named.toArray()).sha256().toArray()).getLong() | 1;
    }
}
