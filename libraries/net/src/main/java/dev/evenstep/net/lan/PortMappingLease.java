package dev.evenstep.net.lan;

import dev.evenstep.net.lan.PortMapping.Grant;
import dev.evenstep.net.lan.PortMapping.Obstacle;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a host's port mapped on its router: it renews at half time, and deletes the mapping at the end. */
public final class PortMappingLease extends BackgroundTask {
    private static final Duration RETRY = Duration.ofMinutes(1);
    private static final Duration SHORTEST_REST = Duration.ofSeconds(1);

    private final InetSocketAddress bound;
    private final Duration length;
    private final BiConsumer<Optional<String>, String> report;
    private @Nullable PortMapping forwarding;

    /** Tells {@code report}, on the lease's thread, the public address if there is one, and a line for the player. */
    public PortMappingLease(InetSocketAddress bound, Duration length, BiConsumer<Optional<String>, String> report) {
        this.bound = bound;
        this.length = length;
        this.report = report;
    }

    @Override
    void run() {
        try {
            Duration pause = map();
            while (rest(pause)) {
                pause = renew(pause);
            }
        } catch (Obstacle obstacle) {
            report.accept(Optional.empty(), "The room is not open to the internet: " + obstacle.getMessage());
        } finally {
            if (forwarding != null) {
                forwarding.close();
            }
        }
    }

    private Duration renew(Duration lastPause) {
        try {
            return map();
        } catch (Obstacle obstacle) {
            report.accept(Optional.empty(), "The port mapping could not be renewed: " + obstacle.getMessage());
            return Collections.min(List.of(RETRY, lastPause));
        }
    }

    /** Returns the time until the renewal. It searches anew each time, as a router that restarts moves its service. */
    private Duration map() throws Obstacle {
        var found = new PortMapping(findRouter(bound.getAddress()), bound.getPort());
        if (!mayBegin()) {
            return Duration.ZERO;
        }
        forwarding = found;
        Grant grant = found.open(length);
        String line = "The router forwards port " + bound.getPort() + ", so the room is open to the internet.";
        report.accept(Optional.of(grant.address()), line);
        return Collections.max(List.of(SHORTEST_REST, grant.lease().dividedBy(2)));
    }

    private static UpnpGateway findRouter(InetAddress bound) throws Obstacle {
        List<Subnet> subnets = Subnet.of(bound);
        if (subnets.isEmpty()) {
            throw new Obstacle(Subnet.whyNone(bound));
        }
        Stream<UpnpGateway> routers = subnets.stream().flatMap(subnet -> Ssdp.find(subnet).stream());
        String none = "no router answered. Turn on UPnP there, or forward the port by hand.";
        return routers.findFirst().orElseThrow(() -> new Obstacle(none));
    }
}
