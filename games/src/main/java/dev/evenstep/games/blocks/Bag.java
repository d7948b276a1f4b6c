package dev.evenstep.games.blocks;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.State;
import org.jspecify.annotations.Nullable;

/** Deals pieces in shuffled sets of seven, and keeps the one on hold. */
final class Bag implements State {
    private static final int SET = 7;
    private static final int NOTHING = -1;

    // The set being dealt and the one after it, as a ring.
    private final byte[] pieces = new byte[2 * SET];
    // Reseeded for each set, so it is no part of the state.
    private final Dice dice = new Dice(0);
    private long seed;
    private int dealt;
    private int held = NOTHING;

    Bag(long seed) {
        this.seed = seed;
        shuffle(0);
        shuffle(1);
    }

    /** Looks up to seven pieces ahead. */
    Piece peek(int ahead) {
        return Piece.ALL[pieces[(dealt + ahead) % pieces.length]];
    }

    Piece deal() {
        Piece piece = peek(0);
        if (++dealt % SET == 0) {
            shuffle(dealt / SET + 1);
        }
        return piece;
    }

    @Nullable
    Piece held() {
        return held == NOTHING ? null : Piece.ALL[held];
    }

    /** Puts {@code piece} on hold, and returns the piece to play instead. */
    Piece swap(Piece piece) {
        Piece before = held();
        held = piece.index();
        return before == null ? deal() : before;
    }

    private void shuffle(int set) {
        dice.reseed(Dice.mix(Dice.mix(seed) + set));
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
        held = other.held;
    }

    @Override
    public void fields(Fields f) {
        f.bytes("pieces", pieces);
        seed = f.int64("seed", seed);
        dealt = f.int32("dealt", dealt);
        held = f.int32("held", held);
    }
}
