package dev.evenstep.room;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.log.Log;
import dev.evenstep.log.Source;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Where a match with views has its one true game. */
interface World {
    /** What a world tells its match. */
    interface Audience {
        /** An effect is certain. {@code hears} is asked of each seat, and of {@link Viewable#SPECTATOR}. */
        void effect(Effect effect, IntPredicate hears);

        /** The game has stopped by itself. */
        void stopped(Ending.Reason reason, int tick, OptionalLong hash);

        /** The parts now come from another game than before. */
        void replaced();
    }

    /** Null while there is nothing to show. */
    @Nullable
    Source source();

    /** The id of the member that runs the game, or 0 for the room. */
    int authority();

    /** The log has one more row. */
    void row(Log log);

    /** The hash of the game as it stands, if the room has the game. */
    OptionalLong hash();
}
