package dev.evenstep.net.lan;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** Announces a room by mDNS on each local network that it can be reached from. */
public final class MdnsAnnouncer extends BackgroundTask {
    private static final Duration MEMORY = Duration.ofSeconds(5);
    private static final Duration GOODBYE = Duration.ofMillis(200);

    private final InetSocketAddress bound;
    private final Function<String, RoomAnnouncement> noticeAt;
    private final Consumer<String> failure;

    /** {@code noticeAt} is given each of the room's addresses, and {@code failure} a line for the player. */
    public MdnsAnnouncer(
            InetSocketAddress bound, Function<String, RoomAnnouncement> noticeAt, Consumer<String> failure) {
        this.bound = bound;
        this.noticeAt = noticeAt;
        this.failure = failure;
    }

    @Override
    void run() {
        try {
            if (mayBegin()) {
                announce();
            }
        } catch (NoClassDefFoundError e) {
            fail(JmDnsInstances.MISSING);
        }
    }

    private void fail(String why) {
        failure.accept("The room is not announced: " + why);
    }

    private void announce() {
        JmDnsInstances.Use register = (subnet, dns) ->
                dns.registerService(noticeAt.apply(subnet.host()).service(dns.getName(), bound.getPort()));
        var mdns = new JmDnsInstances(bound.getAddress(), register);
        mdns.obstacle().ifPresent(this::fail);
        while (mdns.obstacle().isEmpty() && rest(MEMORY)) {
            mdns.forgetOthers();
        }
        mdns.close(GOODBYE);
    }
}
