package dev.evenstep.session;

import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.RouterMapping;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What has come so far of a host's router mapping , LAN announcement and fallback server, the links by which browsers reach it, and where any room goes on without its host. */
public record HostReachability(
        boolean askingRouter,
        Optional<RouterMapping> mapping,
        boolean announced,
        Optional<String> lanFailure,
        List<String> webLinks,
        Optional<String> backup,
        Optional<String> fallbackTrouble) {

    public static final HostReachability NONE = new HostReachability(
            false, Optional.empty(), false, Optional.empty(), List.of(), Optional.empty(), Optional.empty());

    static HostReachability of(Hosted<?> room) {
        return new HostReachability(
                room.isAskingRouter(),
                room.mapping(),
                room.isAnnounced(),
                room.lanFailure(),
                room.webLinks(),
                room.netplay().backup(),
                room.fallbackTrouble());
    }

    public Optional<Invite> publicInvite() {
        return mapping.flatMap(RouterMapping::invite);
    }

    /** A line on each, for the lobby; often none. */
    public List<String> lines() {
        Optional<String> router =
                askingRouter ? Optional.of(Phrase.ASKING_ROUTER.text()) : mapping.map(RouterMapping::message);
        return Stream.of(router, lanFailure, fallbackTrouble, backupLine())
                .flatMap(Optional::stream)
                .toList();
    }

    /** It names the host and the port, and leaves out the key. */
    public Optional<String> backupLine() {
        return backup.map(address -> Phrase.BACKUP.text(address.replaceAll("^\\w+://|/?#.*", "")));
    }
}
