package dev.evenstep.transport.p2p;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.lobby.LinkAllocator;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.MemberConnection;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramSender;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells players who have both asked for it where the other is, and gives them the keys of a direct path. */
public final class PeerIntroducer {
    /** What the room knows of a member's process that has opted in. */
    private static final class Candidate {
        /** The round trip of each direct path that it says it uses, by the other member's id. */
        private final Map<Integer, Integer> rttMillis = new HashMap<>();

        private List<UdpEndpoint> offered = List.of();

        /** Where it was when the others were told; null while they have not been. */
        private @Nullable DatagramSender introducedAt;

        private List<UdpEndpoint> endpoints() {
            return Stream.concat(offered.stream(), requireNonNull(introducedAt).endpoint().stream())
                    .toList();
        }
    }

    private final RoomLobby lobby;
    private final LinkAllocator links;

    /** A member's new process has another connection, and so starts without having opted in. */
    private final Map<MemberConnection, Candidate> candidates = new HashMap<>();

    public PeerIntroducer(RoomLobby lobby, LinkAllocator links) {
        this.lobby = lobby;
        this.links = links;
    }

    public void onOffer(Member member, PeerOffer offer) {
        Stream<MemberConnection> current = lobby.members().stream().map(Member::connection);
        candidates.keySet().retainAll(current.toList());
        Candidate candidate = candidates.computeIfAbsent(member.connection(), connection -> new Candidate());
        if (!offer.endpoints().equals(candidate.offered)) {
            candidate.offered = offer.endpoints();
            candidate.introducedAt = null;
        }
    }

    public void onRoundTrip(Member member, PeerRoundTrip report) {
        Candidate candidate = candidates.get(member.connection());
        if (candidate != null) {
            Set<Integer> peers = candidate.rttMillis.keySet();
            peers.removeIf(
                    id -> id == report.member() || lobby.roster().member(id).isEmpty());
            report.rttMillis().ifPresent(millis -> candidate.rttMillis.put(report.member(), millis));
        }
    }

    /** How long {@code from} says that its input takes to {@code to} by a direct path; infinite without one. */
    public double oneWayNanos(Member from, Member to) {
        Candidate candidate = candidates.get(from.connection());
        Integer millis = candidate == null ? null : candidate.rttMillis.get(to.id());
        return millis == null ? Double.POSITIVE_INFINITY : millis / 2.0 * Nanos.MILLI;
    }

    /** Introduces those who are new, or have moved. Nobody learns an address that is of no use to it. */
    public void update(long now) {
        for (int i = 0; i < lobby.members().size() && !candidates.isEmpty(); i++) {
            Member member = lobby.members().get(i);
            Candidate candidate = candidates.get(member.connection());
            if (candidate != null) {
                update(member, candidate, now);
            }
        }
    }

    private void update(Member member, Candidate candidate, long now) {
        DatagramSender path = member.link().path();
        boolean useful = member.isPlayer() && PeerConnections.areUsefulUnder(lobby.rules());
        if (path == null || member.isLocal() || !useful) {
            candidate.introducedAt = null;
        } else if (!path.equals(candidate.introducedAt) && member.limiter().allowsIntroduction(now)) {
            candidate.introducedAt = path;
            lobby.members().forEach(other -> introduce(member, candidate, other));
        }
    }

    private void introduce(Member member, Candidate candidate, Member other) {
        Candidate others = candidates.get(other.connection());
        if (other != member && others != null && others.introducedAt != null && other.isPlayer()) {
            int link = links.randomId();
            Bytes there = links.newKey();
            Bytes back = links.newKey();
            member.send(new PeerIntroduction(other.id(), link, there, back, others.endpoints()));
            other.send(new PeerIntroduction(member.id(), link, back, there, candidate.endpoints()));
            candidate.rttMillis.remove(other.id());
            others.rttMillis.remove(member.id());
        }
    }
}
