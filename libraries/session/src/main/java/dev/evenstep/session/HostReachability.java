package dev.evenstep.session;

import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.RouterMapping;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What has come so far of a host's router mapping and LAN announcement, and the links by which browsers reach it. */
public record HostReachability(
        boolean askingRouter,
        Optional<RouterMapping> mapping,
        boolean announced,
        Optional<String> lanFailure,
        List<String> webLinks) {

    public static final HostReachability NONE =
            new HostReachability(false, Optional.empty(), false, Optional.empty(), List.of());

    static HostReachability of(Hosted<?> room) {
        return new HostReachability(
                room.isAskingRouter(), room.mapping(), room.isAnnounced(), room.lanFailure(), room.webLinks());
    }

    public Optional<Invite> publicInvite() {
        return mapping.flatMap(RouterMapping::invite);
    }

    /** A line on each, for the lobby; often none. */
    public List<String> lines() {
        Optional<String> router =
                askingRouter ? Optional.of(Phrase.ASKING_ROUTER.text()) : mapping.map(RouterMapping::message);
        return Stream.concat(router.stream(), lanFailure.stream()).toList();
    }
}
