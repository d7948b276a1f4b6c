package dev.evenstep.presentation.text;

import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.session.ChoiceCycle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rivals in a royale their slots on one screen. When not all fit, the target, the attackers and those with
 * badges come first. A rival keeps its slot for as long as it can, so that the eye can follow it.
 */
public final class RivalBoardLayout {
    private static final int OUT = -1;
    private static final int ATTACKER = Contender.MAX_BADGES + 1;
    private static final int TARGET = ATTACKER + 1;

    private final List<Integer> slots = new ArrayList<>();
    private @Nullable Blocks arranged;

    /**
     * The seats to show, one for each slot.
     *
     * @param viewer the seat whose board is shown by itself, or {@link Royale#NOBODY}
     */
    public List<Integer> arrange(Blocks game, int viewer, int capacity) {
        Royale royale = game.royale();
        Comparator<Integer> byRelevance = Comparator.comparingInt(seat -> relevance(royale, viewer, seat));
        List<Integer> wanted = IntStream.range(0, game.seats())
                .filter(seat -> seat != viewer && !royale.isFree(seat))
                .boxed()
                .sorted(byRelevance
                        .reversed()
                        .thenComparingInt(seat -> royale.contender(seat).place()))
                .limit(capacity)
                .toList();
        if (game != arranged || slots.size() != wanted.size()) {
            arranged = game;
            slots.clear();
            wanted.stream().sorted().forEach(slots::add);
        } else if (slots.contains(viewer)) {
            // The viewer has changed, so one of those that are wanted has no slot.
            slots.set(
                    slots.indexOf(viewer),
                    wanted.stream()
                            .filter(seat -> !slots.contains(seat))
                            .findFirst()
                            .orElseThrow());
        }
        var hadSlot = new BitSet();
        slots.forEach(hadSlot::set);
        for (int seat : wanted) {
            if (!hadSlot.get(seat)) {
                Integer least = Collections.min(slots, byRelevance);
                if (byRelevance.compare(seat, least) > 0) {
                    slots.set(slots.indexOf(least), seat);
                }
            }
        }
        return List.copyOf(slots);
    }

    private static int relevance(Royale royale, int viewer, int seat) {
        if (!royale.contender(seat).isPlaying()) {
            return OUT;
        } else if (viewer != Royale.NOBODY && royale.sights(viewer).target() == seat) {
            return TARGET;
        }
        return viewer != Royale.NOBODY && royale.sights(viewer).isTargetedBy(seat)
                ? ATTACKER
                : royale.contender(seat).badges();
    }

    /** The rival that is {@code steps} slots on from {@code from}, counting only those that are still playing. */
    public OptionalInt neighbour(int from, int steps) {
        if (arranged == null) {
            return OptionalInt.empty();
        }
        Royale royale = arranged.royale();
        List<Integer> playing = slots.stream()
                .filter(seat -> royale.contender(seat).isPlaying())
                .toList();
        return playing.isEmpty() ? OptionalInt.empty() : OptionalInt.of(ChoiceCycle.step(playing, from, steps));
    }
}
