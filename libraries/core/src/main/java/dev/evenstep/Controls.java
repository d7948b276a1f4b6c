package dev.evenstep;

import java.util.List;

/** The source of a seat's input: a keyboard, a gamepad or a bot. */
@FunctionalInterface
public interface Controls<G> {
    /**
     * Called once for each new tick and local seat, and never for a resimulated tick. {@code game} is the newest
     * predicted state, and must not be changed.
     */
    void read(G game, InputWriter input);

    /** Controls for a member with several seats: the n-th of {@code each} plays its n-th seat. */
    static <G> Controls<G> perSeat(List<? extends Controls<? super G>> each) {
        List<Controls<? super G>> copy = List.copyOf(each);
        return (game, input) -> {
            if (input.localSeat() >= copy.size()) {
                throw new IllegalStateException(
                        "This member has more seats than the " + copy.size() + " that perSeat has controls for.");
            }
            copy.get(input.localSeat()).read(game, input);
        };
    }
}
