package dev.evenstep.net.lan;

import dev.evenstep.net.Invite;
import dev.evenstep.net.RouterMapping;
import dev.evenstep.net.ServerAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** What a host does to be found, if its player asked: it maps its port on the router, and announces its room. */
public final class HostAdvertiser {
    private static final Duration LEASE = Duration.ofHours(1);

    private final boolean upnp;
    private final boolean lan;
    private final List<BackgroundTask> tasks = new CopyOnWriteArrayList<>();
    private volatile Optional<RouterMapping> mapping = Optional.empty();
    private volatile Optional<String> lanFailure = Optional.empty();

    public HostAdvertiser(boolean upnp, boolean lan) {
        this.upnp = upnp;
        this.lan = lan;
    }

    public void start(InetAddress bind, Invite invite, String game, String owner) {
        var bound = new InetSocketAddress(bind, invite.port());
        Function<String, Invite> inviteAt = host -> invite.at(new ServerAddress(host, invite.port(), invite.pin()));
        if (upnp) {
            tasks.add(new PortMappingLease(
                    bound, LEASE, (host, line) -> mapping = Optional.of(new RouterMapping(host.map(inviteAt), line))));
        }
        if (lan) {
            Function<String, RoomAnnouncement> announcementAt =
                    inviteAt.andThen(there -> new RoomAnnouncement(there.toString(), game, owner));
            tasks.add(new MdnsAnnouncer(bound, announcementAt, line -> lanFailure = Optional.of(line)));
        }
        tasks.forEach(BackgroundTask::start);
    }

    public Optional<RouterMapping> mapping() {
        return mapping;
    }

    public boolean isAskingRouter() {
        return upnp && mapping.isEmpty();
    }

    public boolean isAnnounced() {
        return lan && lanFailure.isEmpty();
    }

    public Optional<String> lanFailure() {
        return lanFailure;
    }

    public void close() {
        tasks.forEach(BackgroundTask::close);
    }

    public void awaitClosed() {
        tasks.forEach(BackgroundTask::awaitClosed);
    }
}
