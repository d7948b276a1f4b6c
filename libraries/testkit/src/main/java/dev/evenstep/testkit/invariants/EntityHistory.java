package dev.evenstep.testkit.invariants;

import dev.evenstep.EntityGame;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.replication.AuthoritySimulation;
import dev.evenstep.state.PartSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The entities that the authority of one match has shown to each viewer, which is a list of seats, for members' copies to be held to. */
final class EntityHistory {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Seen(int[] ids, byte[][] versions) {
        static Seen of(VisibleEntities visible) {
            return new Seen(
                    IntStream.range(0, visible.size()).map(visible::id).toArray(),
                    IntStream.range(0, visible.size())
                            .mapToObj(visible::version)
                            .toArray(byte[][]::new));
        }

        boolean has(int id, byte[] version) {
            for (int i = 0; i < ids.length; i++) {
                if (ids[i] == id) {
                    return Arrays.equals(versions[i], version);
                }
            }
            return false;
        }
    }

    /** Under rival authorities, one tick can have several. */
    private record Frame(PartSource source, int tick, Map<List<Integer>, Seen> byViewer) {}

    private final Set<List<Integer>> viewers = new LinkedHashSet<>();
    private final Map<Integer, List<Frame>> frames = new HashMap<>();
    private @Nullable Frame latest;

    EntityHistory(Rules rules) {
        viewers.add(List.of());
        IntStream.range(0, rules.memberSeats()).forEach(seat -> viewers.add(List.of(seat)));
    }

    /** From now on it also keeps what a member with several seats is shown. */
    void addViewer(List<Integer> seats) {
        viewers.add(seats);
    }

    void shown(PartSource source) {
        EntityGame game =
                source instanceof AuthoritySimulation<?> own && own.state().game() instanceof EntityGame entities
                        ? entities
                        : null;
        if (game == null && source instanceof AuthoritySimulation<?>) {
            return;
        }
        if (latest == null || latest.source != source || latest.tick != source.tick()) {
            latest = new Frame(source, source.tick(), new HashMap<>());
            List<Frame> ofTick =
                    frames.computeIfAbsent(source.tick() % AuthorityHistory.TICKS_KEPT, slot -> new ArrayList<>(1));
            ofTick.removeIf(old -> old.tick != source.tick());
            ofTick.add(latest);
        }
        for (List<Integer> seats : viewers) {
            if (!latest.byViewer.containsKey(seats)) {
                VisibleEntities visible = source.entities(seats);
                latest.byViewer.put(seats, Seen.of(visible));
                if (game != null && seats.size() < 2) {
                    new InterestOracle(game, seats.isEmpty() ? Viewable.SPECTATOR : seats.get(0)).check(visible);
                }
            }
        }
    }

    /** Whether one of those {@code viewers} was meant to get just these bytes. It is true if the tick is too old to tell. */
    boolean wasShown(int tick, int id, byte[] version, Set<List<Integer>> viewers) {
        return frames.getOrDefault(tick % AuthorityHistory.TICKS_KEPT, List.of()).stream()
                .anyMatch(frame -> frame.tick > tick
                        || (frame.tick == tick
                                && viewers.stream()
                                        .map(frame.byViewer::get)
                                        .anyMatch(seen -> seen == null || seen.has(id, version))));
    }

    /** Whether these versions, by id, are just what one of those {@code viewers} was shown last. */
    boolean isLatest(Map<Integer, byte[]> held, Set<List<Integer>> viewers) {
        return latest == null
                || viewers.stream()
                        .map(latest.byViewer::get)
                        .anyMatch(seen -> seen == null
                                || (seen.ids.length == held.size()
                                        && held.entrySet().stream()
                                                .allMatch(each -> seen.has(each.getKey(), each.getValue()))));
    }
}
