package dev.evenstep.wire;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** One message of the control stream. {@link Messages} has the encodings. */
public sealed interface Message {
    /** The protocol that this build speaks. */
    int VERSION = 1;

    /** A client's first message. It has a name for each seat that it wants. An empty {@code delay} leaves the choice to the engine. */
    record Hello(RoomCode code, GameInfo game, String name, List<String> seats, OptionalInt delay) implements Message {}

    /** The first message of a client that speaks another version, of which nothing more can be read. */
    record ForeignHello(int version) implements Message {}

    /** Asks, in place of a hello, which game a room plays. */
    record Ask(RoomCode code) implements Message {}

    record Playing(GameInfo game) implements Message {}

    record Refused(Refusal refusal) implements Message {}

    /** Lets a client in, and gives it the name and the keys of its datagram link. */
    record Welcome(int member, int link, Bytes upKey, Bytes downKey) implements Message {}

    record LobbyState(Lobby lobby) implements Message {}

    record Ready(int version, boolean ready) implements Message {}

    record Start(int version) implements Message {}

    record ChangeRules(Rules rules) implements Message {}

    record Kick(int member) implements Message {}

    /** The next part of the setup bytes of member {@code slot}, or of the match if that is {@link #MATCH}. */
    record Chunk(int slot, int total, Bytes bytes) implements Message {
        public static final int MATCH = 0;
    }

    /** Starts a match among the lobby's members. Tick 0 is due at {@code originMicros} on the room's clock. */
    record Begin(int match, long seed, long originMicros, int delay) implements Message {}

    /** A member's hash of its confirmed state after {@code tick} ticks; {@code last} if its game stops there. */
    record Hash(int match, int tick, long hash, Optional<Ending.Reason> last) implements Message {}

    record Ended(int match, Ending.Reason reason, String message) implements Message {}

    record Leave() implements Message {}
}
