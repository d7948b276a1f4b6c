package dev.evenstep.room;

import dev.evenstep.Ending;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Hash;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Compares the members' hashes of their confirmed states, and sees when all have come to the same end. */
final class Referee {
    // Members that are further apart than this many hashes are not compared at the older ticks.
    private static final int REMEMBERED = 4096;

    private final NavigableMap<Integer, Hash> firstByTick = new TreeMap<>();
    private final Map<Member, Hash> latest = new HashMap<>();
    private final int members;
    private @Nullable Hash last;

    Referee(int members) {
        this.members = members;
    }

    /** Returns false if the report contradicts another member's. */
    boolean report(Member member, Hash hash) throws Malformed {
        Hash previous = latest.put(member, hash);
        if (previous != null && (previous.last().isPresent() || hash.tick() <= previous.tick())) {
            throw new Malformed("a hash out of order");
        }
        if (last == null && hash.last().isPresent()) {
            last = hash;
        }
        Hash first = firstByTick.putIfAbsent(hash.tick(), hash);
        boolean agrees =
                (first == null || first.equals(hash)) && (last == null || firstByTick.lastKey() <= last.tick());
        forgetOld();
        return agrees && (hash.last().isEmpty() || hash.equals(last));
    }

    boolean hasStopped(Member member) {
        Hash hash = latest.get(member);
        return hash != null && hash.last().isPresent();
    }

    /** Why the game stopped, once every member's has. */
    Optional<Ending.Reason> outcome() {
        boolean all = latest.size() == members && latest.keySet().stream().allMatch(this::hasStopped);
        return all && last != null ? last.last() : Optional.empty();
    }

    private void forgetOld() {
        if (latest.size() == members) {
            firstByTick
                    .headMap(latest.values().stream().mapToInt(Hash::tick).min().orElseThrow())
                    .clear();
        }
        if (firstByTick.size() > REMEMBERED) {
            firstByTick.pollFirstEntry();
        }
    }
}
