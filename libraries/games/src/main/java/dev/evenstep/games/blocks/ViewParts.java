package dev.evenstep.games.blocks;

import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Divides a match into the parts that members are sent, and says who needs which. In order, they are the match as a
 * whole; two close-ups, each a board in full colour without its previews; each seat's own board; and in the royale
 * each seat's {@link Contender}.
 */
final class ViewParts {
    private static final int MATCH = 0;
    private static final int CLOSE_UPS = 2;

    private static final int FIRST_CLOSE_UP = 1;
    private static final int FIRST_OWN = FIRST_CLOSE_UP + CLOSE_UPS;

    private static final int RIVAL = 2;
    private static final int INVOLVED = 8;
    private static final int WATCHED = 32;

    /** The seat that each close-up shows, or {@link Royale#NOBODY}. */
    final int[] featured = new int[CLOSE_UPS];

    private final Blocks game;
    private final @Nullable Royale royale;
    private final int firstContender;
    // Takes the close-up of a board that this copy predicts, which must not be set back by it.
    private final Board discard;

    ViewParts(Blocks game, @Nullable Royale royale) {
        this.game = game;
        this.royale = royale;
        firstContender = FIRST_OWN + game.seats();
        discard = Board.unknown(game.rule());
        Arrays.setAll(featured, slot -> royale == null && slot < game.seats() ? slot : Royale.NOBODY);
    }

    private static int own(int seat) {
        return FIRST_OWN + seat;
    }

    int count() {
        return firstContender + (royale == null ? 0 : game.seats());
    }

    void visit(int part, View view) {
        if (part == MATCH) {
            game.showMatch(view);
        } else if (part < FIRST_OWN) {
            int seat = view.int32("seat", featured[part - FIRST_CLOSE_UP]);
            featured[part - FIRST_CLOSE_UP] = seat;
            if (seat != Royale.NOBODY) {
                (view.isLoading() && game.board(seat).isOwn() ? discard : game.board(seat)).showToOthers(view);
            }
        } else if (part < firstContender) {
            game.showSeat(part - FIRST_OWN, view);
        } else {
            game.royale().contender(part - firstContender).fields(view);
        }
    }

    int priority(int part, int seat) {
        if (part >= firstContender) {
            return seat != Viewable.SPECTATOR && isInvolved(seat, part - firstContender) ? INVOLVED : RIVAL;
        } else if (part >= FIRST_OWN) {
            return part == own(seat) ? Viewable.PREDICTED : Viewable.HIDDEN;
        } else if (part == MATCH) {
            return seat == Viewable.SPECTATOR ? WATCHED : Viewable.PREDICTED;
        }
        return seat == Viewable.SPECTATOR || (featured[part - FIRST_CLOSE_UP] != seat && hasEyesFree(seat))
                ? WATCHED
                : Viewable.HIDDEN;
    }

    private boolean isInvolved(int seat, int other) {
        Sights sights = game.royale().sights(seat);
        return other == seat || other == sights.target() || sights.isTargetedBy(other);
    }

    private boolean hasEyesFree(int seat) {
        return royale == null
                || royale.remaining() <= CLOSE_UPS
                || !royale.contender(seat).isPlaying();
    }

    /** Keeps each close-up on its seat until that is out, and then gives it to the one with the most points. */
    void direct(Royale royale) {
        for (int slot = 0; slot < CLOSE_UPS; slot++) {
            if (featured[slot] == Royale.NOBODY
                    || !royale.contender(featured[slot]).isPlaying()) {
                int other = featured[1 - slot];
                featured[slot] = IntStream.range(0, game.seats())
                        .filter(seat -> seat != other && royale.contender(seat).isPlaying())
                        .boxed()
                        .max(Comparator.comparingInt(
                                seat -> royale.contender(seat).points()))
                        .orElse(featured[slot]);
            }
        }
    }
}
