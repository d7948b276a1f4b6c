package dev.evenstep.net.lan;

import dev.evenstep.Listing;
import dev.evenstep.net.LanRooms;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.jmdns.ServiceInfo;

/**
 * Listens for rooms on each local network.
 *
 * <p>JmDNS asks only when it starts, and believes what it hears for as long as the sender says, which is an hour for
 * its own services. So each round has a new one: a host that crashed drops out, and nobody can fill its memory.
 */
public final class MdnsBrowser extends BackgroundTask {
    private static final String CANNOT = "The local network cannot be searched: ";
    private static final Duration SWEEP = Duration.ofMillis(250);
    private static final int SWEEPS_A_ROUND = 16;
    // A room outlasts one round that misses it.
    private static final long MEMORY_NANOS = 10 * Nanos.SECOND;

    private final Map<String, Heard> heard = new ConcurrentHashMap<>();
    private volatile Optional<String> failure = Optional.empty();

    private record Heard(LanRooms.Room room, long first, long last) {}

    /** In the order in which they were found. */
    public List<LanRooms.Room> rooms() {
        heard.values().removeIf(room -> ProcessClock.now() - room.last() > MEMORY_NANOS);
        Stream<Heard> inOrder = heard.values().stream().sorted(Comparator.comparingLong(Heard::first));
        return inOrder.map(Heard::room).distinct().toList();
    }

    public Optional<String> failure() {
        return failure;
    }

    @Override
    void run() {
        try {
            search();
        } catch (NoClassDefFoundError e) {
            failure = Optional.of(CANNOT + JmDnsInstances.MISSING);
        }
    }

    private void search() {
        InetAddress everywhere = new InetSocketAddress(0).getAddress();
        for (boolean open = true; open; ) {
            var mdns = new JmDnsInstances(everywhere, (subnet, dns) -> dns.startServiceResolver(RoomAnnouncement.TYPE));
            failure = mdns.obstacle().map(why -> CANNOT + why);
            for (int sweep = 0; open && sweep < SWEEPS_A_ROUND; sweep++) {
                open = rest(SWEEP);
                mdns.heard(this::consider, heard::remove);
            }
            mdns.close(Duration.ZERO);
        }
    }

    /** A room is dropped unless its invite can be read, and leads to the network that named it. */
    private void consider(Subnet subnet, ServiceInfo service) {
        Optional<LanRooms.Room> found = RoomAnnouncement.of(service).flatMap(RoomAnnouncement::room);
        found.filter(room -> subnet.contains(room.invite().host())).ifPresent(room -> note(service.getName(), room));
    }

    private void note(String name, LanRooms.Room room) {
        Heard earlier = heard.get(name);
        long now = ProcessClock.now();
        if (earlier != null || heard.size() < Listing.MOST) {
            heard.put(name, new Heard(room, earlier == null ? now : earlier.first(), now));
        }
    }
}
