package dev.evenstep.server.config;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.evenstep.net.host.ConnectionLimiter;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.server.http.HttpPort;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The limits in force: those of the configuration, lowered to what the heap, the file descriptors and the UDP queue can bear. Any thread may call it. */
public final class EffectiveLimits {
    private static final Logger LOG = LoggerFactory.getLogger(EffectiveLimits.class);

    /** For {@code ctl} and the metrics, and for files, NATS and the connections that this server dials. */
    private static final int RESERVED_DESCRIPTORS = 2 * HttpPort.MAX_CONNECTIONS + 16;

    /** So many queues of the size that Linux allows by default hold what the default limit on members needs. */
    private static final int MAX_UDP_SOCKETS = 20;

    /** UDP may take one descriptor in this many, for each of the machine's addresses. */
    private static final int DESCRIPTORS_PER_UDP_SOCKET = 128;

    private final Supplier<Config> config;
    private volatile int sockets = Integer.MAX_VALUE;
    private volatile int membersForUdpQueue = Integer.MAX_VALUE;

    public EffectiveLimits(Supplier<Config> config) {
        this.config = config;
    }

    private static Optional<UnixOperatingSystemMXBean> unix() {
        OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
        return system instanceof UnixOperatingSystemMXBean unix ? Optional.of(unix) : Optional.empty();
    }

    public static int maxUdpSockets() {
        long files =
                unix().map(UnixOperatingSystemMXBean::getMaxFileDescriptorCount).orElse(Long.MAX_VALUE);
        return (int) Math.min(MAX_UDP_SOCKETS, files / DESCRIPTORS_PER_UDP_SOCKET);
    }

    /** Call it once all of the server's own sockets are open. It logs any limit that it lowers. */
    public void measure(UdpPort udp) {
        unix().ifPresent(system -> {
            long free = system.getMaxFileDescriptorCount() - system.getOpenFileDescriptorCount() - RESERVED_DESCRIPTORS;
            sockets = (int) Math.max(0, Math.min(free, Integer.MAX_VALUE));
            if (connections() < config.get().number(Setting.CONNECTIONS)) {
                String line = "the process may open only {} files, so the server takes {} connections and {} members.";
                long files = system.getMaxFileDescriptorCount();
                LOG.warn(line + " Raise ulimit -n for more", files, connections(), members());
            }
        });
        if (memory().total() >> 20 < config.get().number(Setting.MEMORY_MIB)) {
            LOG.warn("the heap bears a memory budget of only {} MiB. Raise -Xmx for more", memory().total() >> 20);
        }
        int before = members();
        // With half of the queue that they should have, members lose datagrams only in a long pause.
        membersForUdpQueue = (int) (2 * udp.queueBytes() / UdpPort.QUEUE_BYTES_PER_MEMBER);
        if (members() < before) {
            String line = "the system caps the UDP queue at {} KiB, so the server takes {} members.";
            LOG.warn(line + " Raise net.core.rmem_max for more", udp.queueBytes() >> 10, members());
        }
    }

    public int connections() {
        return Math.min(config.get().number(Setting.CONNECTIONS), ConnectionLimiter.connectionsWithin(sockets));
    }

    /** Members leave some of the system's connections free, so that they can always come back on another. */
    private int membersForSockets() {
        return ConnectionLimiter.connectionsWithin(sockets) / 4 * 3;
    }

    public int members() {
        return Math.min(config.get().number(Setting.MEMBERS), Math.min(membersForUdpQueue, membersForSockets()));
    }

    public int membersPerAddress() {
        return share(Setting.MEMBERS_PER_ADDRESS, Setting.MEMBERS, members());
    }

    /** Where the system has lowered a limit, one address keeps to half of it, unless the operator gave that address all. */
    private int share(Setting perAddress, Setting overall, int inForce) {
        int given = config.get().number(perAddress);
        int configured = config.get().number(overall);
        return inForce < configured && given < configured ? Math.min(given, inForce / 2) : given;
    }

    public PortListener.Bounds bounds() {
        Config now = config.get();
        return new PortListener.Bounds(
                sockets,
                now.number(Setting.CONNECTIONS),
                share(Setting.CONNECTIONS_PER_ADDRESS, Setting.CONNECTIONS, connections()),
                now.number(Setting.HANDSHAKES),
                now.number(Setting.HANDSHAKES_PER_ADDRESS),
                now.handshakeTime());
    }

    public MemoryBudget.Size memory() {
        long total = (long) config.get().number(Setting.MEMORY_MIB) << 20;
        long perAddress = (long) config.get().number(Setting.MEMORY_MIB_PER_ADDRESS) << 20;
        long heap = Runtime.getRuntime().maxMemory();
        MemoryBudget.Size size =
                total > 0 ? MemoryBudget.Size.of(Math.min(total, heap / 4 * 3)) : MemoryBudget.Size.ofServer(heap);
        return perAddress > 0 ? new MemoryBudget.Size(size.total(), perAddress) : size;
    }
}
