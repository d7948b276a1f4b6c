package dev.evenstep.session;

import dev.evenstep.net.Invite;
import dev.evenstep.net.RouterMapping;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What has come so far of a host's router mapping and LAN announcement. */
public record Reach(Optional<RouterMapping> mapping, Optional<String> lanFailure) {
    static final Reach NONE = new Reach(Optional.empty(), Optional.empty());

    public Optional<Invite> publicInvite() {
        return mapping.flatMap(RouterMapping::invite);
    }

    /** A line on each, for the lobby; often none. */
    public List<String> lines() {
        return Stream.concat(mapping.map(RouterMapping::message).stream(), lanFailure.stream())
                .toList();
    }
}
