package dev.evenstep.room;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Mode;
import dev.evenstep.link.DataPath;
import dev.evenstep.wire.Endpoint;
import dev.evenstep.wire.Message.Introduction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells players who have both asked for it where the other is, and gives them the keys of a direct path. */
final class Introductions {
    /** What the room knows of a member that has opted in. */
    static final class Card {
        /** The round trip of each direct path that the member says it uses, by the other's id. */
        final Map<Integer, Integer> rttMillis = new HashMap<>();

        private List<Endpoint> offered = List.of();
        /** Where it was when the others were told; null while they have not been. */
        private @Nullable DataPath told;

        void offer(List<Endpoint> endpoints) {
            told = endpoints.equals(offered) ? told : null;
            offered = endpoints;
        }

        private List<Endpoint> endpoints() {
            return Stream.concat(offered.stream(), requireNonNull(told).endpoint().stream())
                    .toList();
        }
    }

    private final Roster roster;
    private final RandomGenerator random;

    Introductions(Roster roster, RandomGenerator random) {
        this.roster = roster;
        this.random = random;
    }

    /** Introduces those who are new, or have moved. Nobody learns an address that is of no use to it. */
    void update(long now) {
        for (int i = 0; i < roster.members().size(); i++) {
            Member member = roster.members().get(i);
            if (member.card != null) {
                update(member, member.card, now);
            }
        }
    }

    private void update(Member member, Card card, long now) {
        DataPath path = member.link.path();
        if (path == null
                || member.local
                || member.seats.isEmpty()
                || roster.rules().mode() != Mode.ROLLBACK) {
            card.told = null;
        } else if (!path.equals(card.told) && member.introductions.take(1, 3, 1 / 30.0, now)) {
            card.told = path;
            roster.members().forEach(other -> introduce(member, card, other));
        }
    }

    private void introduce(Member member, Card card, Member other) {
        Card others = other.card;
        if (other != member && others != null && others.told != null && !other.seats.isEmpty()) {
            int link = random.nextInt();
            Bytes there = Door.newKey(random);
            Bytes back = Door.newKey(random);
            member.send(new Introduction(other.id, link, there, back, others.endpoints()));
            other.send(new Introduction(member.id, link, back, there, card.endpoints()));
            card.rttMillis.remove(other.id);
            others.rttMillis.remove(member.id);
        }
    }
}
