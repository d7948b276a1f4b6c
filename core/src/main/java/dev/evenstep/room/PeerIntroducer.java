package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Mode;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.DatagramPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells players who have both asked for it where the other is, and gives them the keys of a direct path. */
final class PeerIntroducer {
    /** What the room knows of a member that has opted in. */
    static final class PeerCandidates {
        /** The round trip of each direct path that the member says it uses, by the other's id. */
        final Map<Integer, Integer> rttMillis = new HashMap<>();

        private List<UdpEndpoint> offered = List.of();
        /** Where it was when the others were told; null while they have not been. */
        private @Nullable DatagramPath told;

        void offer(List<UdpEndpoint> endpoints) {
            told = endpoints.equals(offered) ? told : null;
            offered = endpoints;
        }

        private List<UdpEndpoint> endpoints() {
            return Stream.concat(offered.stream(), requireNonNull(told).endpoint().stream())
                    .toList();
        }
    }

    private final LobbyRoster roster;
    private final RandomGenerator random;

    PeerIntroducer(LobbyRoster roster, RandomGenerator random) {
        this.roster = roster;
        this.random = random;
    }

    /** Introduces those who are new, or have moved. Nobody learns an address that is of no use to it. */
    void update(long now) {
        for (int i = 0; i < roster.members().size(); i++) {
            Member member = roster.members().get(i);
            if (member.candidates != null) {
                update(member, member.candidates, now);
            }
        }
    }

    private void update(Member member, PeerCandidates candidates, long now) {
        DatagramPath path = member.link.path();
        if (path == null
                || member.local
                || member.seats.isEmpty()
                || roster.rules().mode() != Mode.ROLLBACK) {
            candidates.told = null;
        } else if (!path.equals(candidates.told) && member.peerIntroducer.tryConsume(1, 3, 1 / 30.0, now)) {
            candidates.told = path;
            roster.members().forEach(other -> introduce(member, candidates, other));
        }
    }

    private void introduce(Member member, PeerCandidates candidates, Member other) {
        PeerCandidates others = other.candidates;
        if (other != member && others != null && others.told != null && !other.seats.isEmpty()) {
            int link = random.nextInt();
            Bytes there = JoinHandler.newKey(random);
            Bytes back = JoinHandler.newKey(random);
            member.send(new PeerIntroduction(other.id, link, there, back, others.endpoints()));
            other.send(new PeerIntroduction(member.id, link, back, there, candidates.endpoints()));
            candidates.rttMillis.remove(other.id);
            others.rttMillis.remove(member.id);
        }
    }
}
