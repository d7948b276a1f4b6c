package dev.evenstep.games.blocks;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.State;
import dev.evenstep.View;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Deals pieces in shuffled sets of seven, and keeps the one on hold. */
final class Bag implements State {
    private static final int SET = 7;
    private static final int NOTHING = -1;
    private static final int ALL = Integer.MAX_VALUE;

    // The set being dealt and the one after it, as a ring.
    private final byte[] pieces = new byte[2 * SET];
    // Reseeded for each set, so it is no part of the state.
    private final Dice dice = new Dice(0);
    private final Randomizer chance;
    private long seed;
    // How many of the coming pieces are known, which is all of them except in a member's copy.
    private int known = ALL;
    private int dealt;
    private int held = NOTHING;

    Bag(long seed, Randomizer chance) {
        this.chance = chance;
        this.seed = seed;
        shuffle(0);
        shuffle(1);
    }

    /** Looks up to seven pieces ahead. */
    @Nullable
    Piece peek(int ahead) {
        return ahead < known ? Piece.ALL[pieces[(dealt + ahead) % pieces.length]] : null;
    }

    /** Whether this is a member's copy, which has no seed to draw from. */
    boolean isPartial() {
        return known != ALL;
    }

    void forget() {
        known = 0;
    }

    @Nullable
    Piece deal() {
        Piece piece = peek(0);
        dealt++;
        if (isPartial()) {
            known = Math.max(0, known - 1);
        } else if (dealt % SET == 0) {
            shuffle(dealt / SET + 1);
        }
        return piece;
    }

    @Nullable
    Piece held() {
        return held == NOTHING ? null : Piece.ALL[held];
    }

    /** Puts {@code piece} on hold, and returns the piece to play instead. */
    @Nullable
    Piece swap(Piece piece) {
        Piece before = held();
        held = piece.index();
        return before == null ? deal() : before;
    }

    private void shuffle(int set) {
        dice.reseed(chance.draw(Dice.mix(seed) + set));
        int start = set % 2 * SET;
        for (int piece = 0; piece < SET; piece++) {
            int place = start + dice.nextInt(piece + 1);
            pieces[start + piece] = pieces[place];
            pieces[place] = (byte) piece;
        }
    }

    void copyFrom(Bag other) {
        System.arraycopy(other.pieces, 0, pieces, 0, pieces.length);
        seed = other.seed;
        dealt = other.dealt;
        known = other.known;
        held = other.held;
    }

    /** Visits the piece on hold and the first {@code previews} pieces, and nothing that tells of later ones. */
    void show(View view, int previews) {
        held = view.int32("held", held);
        // Three bits for each, the next piece lowest, with 0 for none.
        int queue = 0;
        for (int ahead = Math.min(previews, known) - 1; ahead >= 0; ahead--) {
            queue = queue << 3 | (pieces[(dealt + ahead) % pieces.length] + 1);
        }
        queue = view.int32("previews", queue);
        if (view.isLoading()) {
            dealt = 0;
            Arrays.fill(pieces, (byte) 0);
            for (known = 0; (queue & 7) != 0; queue >>>= 3) {
                pieces[known++] = (byte) ((queue & 7) - 1);
            }
        }
    }

    @Override
    public void fields(Fields f) {
        f.bytes("pieces", pieces);
        seed = f.int64("seed", seed);
        dealt = f.int32("dealt", dealt);
        known = f.int32("known", known);
        held = f.int32("held", held);
    }
}
