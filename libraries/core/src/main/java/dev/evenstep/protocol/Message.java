package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One message of the control stream. {@link MessageCodec} has the encodings. */
public sealed interface Message {
    /** The protocol that this build speaks. */
    int VERSION = 2;

    /** A message that opens a connection. It carries the protocol's {@link #VERSION}. */
    sealed interface FirstMessage extends Message {}

    /** What every member may send, whatever its role. */
    sealed interface FromAnyMember extends Message {}

    /** A first message that names a room. A member's {@code token}, or an invite's secret, shows that the code is no guess. */
    sealed interface RoomRequest extends FirstMessage {
        RoomCode code();

        Bytes token();

        Credentials credentials();
    }

    /**
     * Asks to join. If a member has the same {@code token}, this client takes its place.
     *
     * @param seats a name for each seat that it wants
     * @param delay empty to follow the link
     * @param tunnelOnly all of its datagrams go over this connection. That is secure already, so they are not encrypted again
     */
    record Hello(
            RoomCode code,
            GameInfo game,
            String name,
            List<String> seats,
            OptionalInt delay,
            Bytes token,
            Credentials credentials,
            boolean tunnelOnly)
            implements RoomRequest {
        public Hello with(Bytes token, Credentials credentials) {
            return new Hello(code, game, name, seats, delay, token, credentials, tunnelOnly);
        }
    }

    /** The first message of a client that speaks another version, of which nothing more can be read. */
    record ForeignHello(int version) implements Message {
        public Refusal refusal() {
            String versions = "version " + VERSION + " of the protocol and this client version " + version;
            return new Refusal(
                    Reason.VERSION_MISMATCH, "The host speaks " + versions + ". Update the older of the two.");
        }
    }

    /** Asks, in place of a hello, which game a room plays. */
    record Ask(RoomCode code, Bytes token, Credentials credentials) implements RoomRequest {}

    record Playing(GameInfo game) implements Message {}

    /** Asks a server, in place of a hello, for a new room. Whoever joins it first owns it. A client that was {@code redirected} here is not sent on to a less loaded server. */
    record Create(GameInfo game, Rules rules, String key, String ticket, boolean redirected) implements FirstMessage {}

    /** {@code secret} goes into the room's invites. */
    record Created(RoomCode code, String secret) implements Message {}

    /** Follows the first Welcome, so that a member who typed the code can pass on a whole invite. */
    record InviteSecret(String secret) implements Message {}

    /** Asks a server, in place of a hello, for its listed rooms: all of them, or those that play exactly this game. */
    record Browse(Optional<GameInfo> game, String ticket) implements FirstMessage {}

    record Listings(List<Listing> rooms) implements Message {}

    /**
     * Carries a member's stream on over a new connection. The room answers with an {@link Ack}. A room that has been recovered has
     * lost the stream, and counts on from the member's own figures.
     *
     * @param epoch the latest room epoch that the member has heard of
     */
    record Resume(RoomCode code, Bytes token, int link, long received, long sent, int epoch) implements RoomRequest {
        @Override
        public Credentials credentials() {
            return Credentials.NONE;
        }
    }

    /** Says how many of the stream's messages have been received. */
    record Ack(long received) implements Message {}

    record Refused(Refusal refusal) implements Message {}

    /** Lets a client in, and gives it the name and the keys of its datagram link. */
    record Welcome(int member, int link, Bytes upKey, Bytes downKey) implements Message {}

    record LobbyState(Lobby lobby) implements Message {}

    /** The members that have changed or come since the last lobby, the ids of those gone, and the seats with new names. */
    record LobbyEdit(
            int version,
            int owner,
            List<Lobby.Member> changed,
            List<Integer> gone,
            List<Integer> seats,
            List<String> names)
            implements Message {
        public LobbyEdit {
            Limits.check("The number of names", names.size(), seats.size(), seats.size());
        }

        /** The two must have the same rules and access. */
        public static LobbyEdit between(Lobby before, Lobby after) {
            Set<Lobby.Member> known = Set.copyOf(before.members());
            var changed = new ArrayList<>(after.members());
            changed.removeAll(known);
            var gone = new ArrayList<>(
                    before.members().stream().map(Lobby.Member::id).toList());
            gone.removeIf(id -> after.member(id).isPresent());
            List<String> names = after.players();
            var seats = new ArrayList<>(IntStream.range(0, names.size()).boxed().toList());
            seats.removeIf(seat -> names.get(seat).equals(before.players().get(seat)));
            List<String> newNames = seats.stream().map(names::get).toList();
            return new LobbyEdit(after.version(), after.owner(), changed, gone, seats, newNames);
        }

        public Lobby applyTo(Lobby before) throws MalformedException {
            var members = new LinkedHashMap<Integer, Lobby.Member>();
            Stream.concat(before.members().stream(), changed.stream())
                    .forEach(member -> members.put(member.id(), member));
            gone.forEach(members::remove);
            var players = new ArrayList<>(before.players());
            try {
                Limits.check("The number of members", members.size(), 0, Limits.MEMBERS);
                for (int i = 0; i < seats.size(); i++) {
                    players.set(seats.get(i), names.get(i));
                }
                return new Lobby(
                        version, owner, before.rules(), before.access(), List.copyOf(members.values()), players);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new MalformedException("an edit that does not fit the lobby");
            }
        }
    }

    record Ready(int version, boolean ready) implements FromAnyMember {}

    record Start(int version) implements Message {}

    record ChangeRules(Rules rules) implements Message {}

    record ChangeAccess(Lobby.Access access) implements Message {}

    record Kick(int member) implements Message {}

    record Assign(int member, List<Integer> seats) implements Message {}

    /** What a series of chunks carries, and the most that it may be. */
    enum TransferKind {
        /** The setup bytes of the member that the key names, or of the match if that is 0. */
        SETUP(Limits.SETUP_BYTES),
        /** Setup bytes of the running match that the lobby no longer has. A {@link RunningMatch} names them by the key. */
        MATCH(Limits.SETUP_BYTES),
        /** What a delayed spectator has yet to see of a match with views that has ended. */
        REMAINING_VIEWS(16 << 20),
        /** The state after the tick that the key names. Each of its chunks is compressed on the wire. */
        STATE(Limits.SNAPSHOT_BYTES),
        /** A packet's payload, with a view that no datagram could hold, of the run or lease that the key names. */
        VIEW(3 * Limits.VIEW_BYTES + 2 * Limits.SEEN_ENTITY_BYTES),
        /** An elected authority's state and effects, under the lease that the key names. */
        CHECKPOINT(Limits.SNAPSHOT_BYTES + 3 * Limits.VIEW_BYTES + 2 * Limits.SEEN_ENTITY_BYTES),
        /** A byte for a seat, and its command. From a member the key is the match's {@link Begin#id}, and from the room the tick. */
        COMMAND(1 + Limits.COMMAND_BYTES),
        /** A {@link RecoveryReport}, to the room of the epoch that the key names. */
        REPORT(2 << 20);

        final int maxBytes;

        TransferKind(int maxBytes) {
            this.maxBytes = maxBytes;
        }
    }

    record Chunk(TransferKind transferKind, int key, int total, int offset, Bytes bytes) implements Message {
        public static final int OF_MATCH = 0;

        public boolean isLast() {
            return offset + bytes.size() == total;
        }
    }

    /**
     * The setup of a match that is already running, for a member that comes in late. It names setup bytes rather than
     * repeating them: from 0 up by the key of their {@link TransferKind#SETUP}, and below 0 by that of a {@link TransferKind#MATCH}, negated.
     *
     * @param names one for each seat
     * @param setupKeys the owner's, and then one for each seat
     */
    record RunningMatch(Rules rules, List<String> names, List<Integer> setupKeys) implements Message {
        /** The key of setup bytes that are empty. */
        public static final int NONE = -1;

        public RunningMatch {
            Limits.check("The number of names", names.size(), rules.seats(), rules.seats());
            Limits.check("The number of keys", setupKeys.size(), rules.seats() + 1, rules.seats() + 1);
        }
    }

    /**
     * Starts a match. Tick 0 is due at {@code originMicros} on the room's clock. {@code run} names the member's packets;
     * it is {@link #NO_RUN} for a match that is already running, and a {@link LoadSnapshot} then follows.
     */
    record Begin(int run, long seed, long originMicros, int delay) implements Message {
        public static final int NO_RUN = 0;

        /** Tells this match from the room's others, for a message that may cross its end. */
        public static int id(long originMicros) {
            return (int) (originMicros % Integer.MAX_VALUE);
        }
    }

    /** A member's hash of its confirmed state after {@code tick} ticks; {@code last} if its game stops there. */
    record Hash(int run, int tick, long hash, Optional<Ending.Reason> last) implements FromAnyMember {}

    /** From a member, the delay that it wants, or none to follow the link. From the room, the delay to use. */
    record Delay(OptionalInt ticks) implements FromAnyMember {}

    /** Confirmed rows that are too old for datagrams. */
    record Rows(Bytes packed) implements Message {}

    /** Asks for the state that a member was told to capture: the {@code whole} of it, or its digest. */
    record SnapshotRequest(int tick, boolean whole) implements Message {}

    /** The SHA-256 of a state; empty if the member cannot give what was wanted. */
    record Digest(int tick, Bytes sha) implements FromAnyMember {}

    /** Starts a new run from the state that was just sent, or from the match's start if {@code sha} is empty. */
    record LoadSnapshot(int run, int tick, Bytes sha) implements Message {}

    record DesyncNotice(Desync desync) implements Message {}

    /** {@code member} is whom it is for on the way up, and whom it is from on the way down. */
    record Note(int member, Bytes bytes) implements FromAnyMember {}

    /** The match stops after the ending's tick. It has a hash, the agreed one, only if the game itself stopped a match without views. */
    record Ended(Ending ending) implements Message {}

    /** In an elected match: {@code member} {@code starts} or stops simulating. Only the room raises the term. */
    record AuthorityClaim(int member, int term, boolean starts) implements FromAnyMember {}

    /** Gives a member that simulates its seed, and the number of its packets. It goes on from any state that came just before. */
    record GrantLease(int lease, long seed) implements Message {}

    record Leave() implements Message {}

    /** The room is at the server with that {@code address}, which names its key: send it the same Hello, or a Resume. It is not counted. */
    record Redirect(String address) implements Message {}

    /** A datagram of the link, while UDP does not pass. It is neither counted nor sent again. */
    record Tunnelled(Bytes datagram) implements FromAnyMember {}

    /** A member opts in to direct paths, and gives the addresses of its own socket. */
    record PeerOffer(List<UdpEndpoint> endpoints) implements FromAnyMember {}

    /** The name and keys of a direct path to {@code member}, and the addresses at which to try it. */
    record PeerIntroduction(int member, int link, Bytes sendKey, Bytes receiveKey, List<UdpEndpoint> endpoints)
            implements Message {}

    /** The round trip of the sender's direct path to {@code member}; empty once it does not use that. */
    record PeerRoundTrip(int member, OptionalInt rttMillis) implements FromAnyMember {}

    /** The rates that a member must keep its requests to. It comes only if they are not the defaults. */
    record RateLimits(int messagesPerSecond, int bytesPerSecond) implements Message {
        public static final RateLimits DEFAULT = new RateLimits(100, 128 << 10);
    }

    /** A player has built its game, so tick 0 need not wait for it. */
    record Loaded() implements FromAnyMember {}

    /** A player asks to pause the match, or to resume it. */
    record PauseRequest(boolean pause) implements FromAnyMember {}

    /** Tick 0 waits for these members. A {@link Begin} of a new match implies one of these, with no names. */
    record StillLoading(List<Integer> members) implements Message {}

    /** No tick from this one on is run, since {@code member} has paused the match for at most {@code millisLeft}. */
    record Paused(int tick, int member, int millisLeft) implements Message {}

    /** Ends a {@link StillLoading} or a {@link Paused}. The clock has slipped by this many ticks in all, which leaves a countdown. */
    record ClockStarted(int slipTicks) implements Message {}

    /** A player's frames are this much longer than those of 55 a second. */
    record SlowFrames(int excessMillis) implements FromAnyMember {}

    /** What a player's game says of how the match came out, once it has played it up to {@code tick}. */
    record ResultClaim(int matchId, int tick, Bytes result) implements FromAnyMember {}

    /** The oldest command of the member's that had no result is in the confirmed row of {@code tick}; empty if it was refused. */
    record CommandResult(OptionalInt tick) implements Message {}

    /**
     * A present epoch is over. For each of its seats, the actions from that tick on were not taken.
     *
     * @param laterBytes for each seat, so many bytes of those actions were taken after all. A recovered room may know no more than that
     */
    record InputEnded(int epoch, List<Integer> takenTicks, List<Integer> laterBytes) implements Message {
        public InputEnded {
            Limits.check("The number of seats", laterBytes.size(), takenTicks.size(), takenTicks.size());
        }
    }

    /** In an elected match: no checkpoint has these actions, since they came between one authority's last and the next one's start. */
    record ActionsDropped(int seat, int tick, Bytes actions) implements Message {}

    /** The member is to play these seats with the game's bot, from {@code tick} on and {@code delay} ticks ahead. It replaces any earlier. */
    record BotSeats(int epoch, List<Integer> seats, int tick, int delay) implements Message {}

    /** A span for each of the {@link BotSeats} of that epoch. */
    record BotInput(int epoch, int firstTick, Bytes spans) implements FromAnyMember {}

    /**
     * What a member is to do if its room falls silent.
     *
     * @param restarts whether the room's process may be started again, so that a refused connection is worth repeating
     * @param backup the address and key of a host that can carry the room on; empty if there is none
     */
    record RecoveryPlan(int epoch, boolean restarts, String backup) implements Message {
        public static final RecoveryPlan NONE = new RecoveryPlan(0, false, "");
    }

    /** The first word of a room that was recovered from its journal. A {@link Welcome} follows, and the member answers with a {@link RecoveryReport}. */
    record Recovered(int epoch) implements Message {}

    /**
     * Answers a member's {@link RecoveryReport}: its match goes on.
     *
     * @param run names its packets from now on; {@link Begin#NO_RUN} if it must wait for a {@link LoadSnapshot}
     * @param commandsReceived it is to send its commands again from the one of that number
     */
    record ContinueMatch(int run, int slipTicks, int commandsReceived) implements Message {}

    /** A hosting player's room looks for a guest that can carry it on. */
    record SuccessorWanted() implements Message {}

    /** The member listens on that port, under the key of that pin, for the host that shows {@code secret}. */
    record SuccessorOffer(int port, String pin, String secret) implements FromAnyMember {}

    /**
     * Asks a host, in place of a hello, to keep the journals of the sender's rooms, and to carry those rooms on if the sender is lost.
     *
     * @param key a cluster node's secret, a server's key for creating rooms, or the secret of a {@link SuccessorOffer}
     * @param sender a secret that names the sender, so that nobody else can change what it has stored
     */
    record OpenBackup(String key, Bytes sender) implements FirstMessage {}

    /** The room is about to be handed over to that host. A member that connects to it now has no handshake to wait for after the {@link Redirect}. */
    record Preconnect(String address) implements Message {}
}
