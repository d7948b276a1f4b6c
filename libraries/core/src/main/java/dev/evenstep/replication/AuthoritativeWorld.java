package dev.evenstep.replication;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.input.InputLog;
import dev.evenstep.lobby.Member;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.state.PartSource;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Where a match with views has its one true game. */
public interface AuthoritativeWorld {
    /** What a world tells its match. */
    public interface Listener {
        /** An effect is certain. {@code hears} is asked of each seat, and of {@link dev.evenstep.Viewable#SPECTATOR}. */
        void onEffect(Effect effect, IntPredicate hears);

        /** What the rows before {@code tick} have done will never be undone. */
        void onFinal(int tick);

        /** The game has stopped by itself. */
        void onGameStopped(Ending.Reason reason);
    }

    /** Null while there is nothing to show. */
    @Nullable
    PartSource source();

    /** The id of the member that runs the game, or 0 if the parts are the room's own or confirmed. */
    int authority();

    /** The log has one more row. */
    void row(InputLog log);

    /** The hash of the game as it stands, if the room has the game. */
    OptionalLong hash();

    /** The memory that it holds on no one member's behalf. */
    long heldBytes(ToLongFunction<Bytes> countOnce);

    /** The memory that it holds on this member's behalf. */
    default long heldBytes(Member member) {
        return 0;
    }

    /** A member has come in, or its new process has. */
    default void enter(Member member) {}

    default void leave(Member member) {}

    /** Takes a packet that a member has sent under the lease of that {@code number}. */
    default void receive(Member member, int number, ByteReader in) throws MalformedException {}

    default void receive(Member member, Message message) throws MalformedException {}

    /** It is called 60 times a second, before the views are sent. */
    default void turn(long now) {}

    /** The match is ending. From now on the source has only what is confirmed. */
    default void conclude() {}
}
