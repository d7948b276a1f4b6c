package dev.evenstep.wire;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** One message of the control stream. {@link Messages} has the encodings. */
public sealed interface Message {
    /** The protocol that this build speaks. */
    int VERSION = 1;

    /**
     * A client's first message. It has a name for each seat that it wants. An empty {@code delay} follows the link. If
     * a member has the same {@code token}, this client takes its place. A server may ask for a {@code ticket}.
     */
    record Hello(
            RoomCode code,
            GameInfo game,
            String name,
            List<String> seats,
            OptionalInt delay,
            Bytes token,
            String ticket)
            implements Message {}

    /** The first message of a client that speaks another version, of which nothing more can be read. */
    record ForeignHello(int version) implements Message {}

    /** Asks, in place of a hello, which game a room plays. A member's {@code token} shows that the code is no guess. */
    record Ask(RoomCode code, Bytes token) implements Message {
        public Ask(RoomCode code) {
            this(code, Bytes.of(new byte[Messages.KEY_BYTES]));
        }
    }

    record Playing(GameInfo game) implements Message {}

    /** Asks a server, in place of a hello, for a new room. Whoever joins it first owns it. */
    record Create(GameInfo game, Rules rules, String key, String ticket) implements Message {}

    record Created(RoomCode code) implements Message {}

    /** Asks a server, in place of a hello, for its listed rooms: all of them, or those that play exactly this game. */
    record Browse(Optional<GameInfo> game) implements Message {}

    record Listings(List<Listing> rooms) implements Message {}

    /** Carries a member's stream on over a new connection. The room answers with a {@link Beat}. */
    record Resume(RoomCode code, Bytes token, int link, long received) implements Message {}

    /** Shows that the stream is alive, and says how many of its messages have been received. */
    record Beat(long received) implements Message {}

    record Refused(Refusal refusal) implements Message {}

    /** Lets a client in, and gives it the name and the keys of its datagram link. */
    record Welcome(int member, int link, Bytes upKey, Bytes downKey) implements Message {}

    record LobbyState(Lobby lobby) implements Message {}

    record Ready(int version, boolean ready) implements Message {}

    record Start(int version) implements Message {}

    record ChangeRules(Rules rules) implements Message {}

    record ChangeAccess(Lobby.Access access) implements Message {}

    record Kick(int member) implements Message {}

    record Assign(int member, List<Integer> seats) implements Message {}

    /** What a series of chunks carries, and the most that it may be. */
    enum Cargo {
        /** The setup bytes of the member that the key names, or of the match if that is 0. */
        SETUP(Limits.SETUP_BYTES),
        /** The whole setup of a running match. */
        MATCH((Limits.LOG_SEATS + 2) * Limits.SETUP_BYTES),
        /** The state after the tick that the key names. */
        STATE(Limits.SNAPSHOT_BYTES);

        final int maxBytes;

        Cargo(int maxBytes) {
            this.maxBytes = maxBytes;
        }
    }

    record Chunk(Cargo cargo, int key, int total, int offset, Bytes bytes) implements Message {
        public static final int OF_MATCH = 0;

        public boolean isLast() {
            return offset + bytes.size() == total;
        }
    }

    /**
     * Starts a match. Tick 0 is due at {@code originMicros} on the room's clock. {@code run} names the member's packets;
     * it is 0 for a match that is already running, and a {@link Load} then follows.
     */
    record Begin(int run, long seed, long originMicros, int delay) implements Message {}

    /** A member's hash of its confirmed state after {@code tick} ticks; {@code last} if its game stops there. */
    record Hash(int run, int tick, long hash, Optional<Ending.Reason> last) implements Message {}

    /** From a member, the delay that it wants, or none to follow the link. From the room, the delay to use. */
    record Delay(OptionalInt ticks) implements Message {}

    /** Confirmed rows that are too old for datagrams. */
    record Rows(Bytes packed) implements Message {}

    /** Asks for the state that a member was told to capture: the {@code whole} of it, or its digest. */
    record Want(int tick, boolean whole) implements Message {}

    /** The SHA-256 of a state; empty if the member cannot give what was wanted. */
    record Digest(int tick, Bytes sha) implements Message {}

    /** Starts a new run from the state that was just sent, or from the match's start if {@code sha} is empty. */
    record Load(int run, int tick, Bytes sha) implements Message {}

    record Differs(Desync desync) implements Message {}

    /** {@code member} is whom it is for on the way up, and whom it is from on the way down. */
    record Note(int member, Bytes bytes) implements Message {}

    /** The match stops after {@code tick} ticks. If the game itself stopped it, {@code hash} is the agreed one. */
    record Ended(Ending.Reason reason, String message, int tick, OptionalLong hash) implements Message {}

    record Leave() implements Message {}
}
