package dev.evenstep.net;

import dev.evenstep.net.lan.BackgroundTask;
import dev.evenstep.net.lan.MdnsAnnouncer;
import dev.evenstep.net.lan.PortMappingLease;
import dev.evenstep.net.lan.RoomAnnouncement;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** What a host does to be found, if its player asked: it maps its port on the router, and announces its room. */
final class HostAdvertiser {
    private static final Duration LEASE = Duration.ofHours(1);

    private final List<BackgroundTask> tasks = new CopyOnWriteArrayList<>();
    volatile boolean upnp;
    volatile boolean lan;
    volatile Optional<RouterMapping> mapping = Optional.empty();
    volatile Optional<String> lanFailure = Optional.empty();

    void start(Network network, Invite invite, String game, String owner) {
        var bound = new InetSocketAddress(network.bind.getAddress(), invite.port());
        Function<String, Invite> inviteAt = host -> invite.at(new ServerAddress(host, invite.port(), invite.pin()));
        upnp = network.upnp;
        lan = network.lan;
        if (upnp) {
            tasks.add(new PortMappingLease(
                    bound, LEASE, (host, line) -> mapping = Optional.of(new RouterMapping(host.map(inviteAt), line))));
        }
        if (lan) {
            tasks.add(new MdnsAnnouncer(
                    bound,
                    host -> new RoomAnnouncement(inviteAt.apply(host).toString(), game, owner),
                    line -> lanFailure = Optional.of(line)));
        }
        tasks.forEach(BackgroundTask::start);
    }

    void close() {
        tasks.forEach(BackgroundTask::close);
    }

    void awaitClosed() {
        tasks.forEach(BackgroundTask::awaitClosed);
    }
}
