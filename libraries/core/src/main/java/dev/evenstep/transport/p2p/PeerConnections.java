package dev.evenstep.transport.p2p;

import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.input.LocalInput;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import dev.evenstep.transport.RoomConnection;
import java.util.ArrayList;
import java.util.List;

/**
 * A member's ways to the other players: its direct paths, and how far each player is through the room. Other members are not
 * trusted, so nothing that comes by a direct path can do more than cause a rollback. {@link PeerIntroducer} is the room's end.
 */
public final class PeerConnections {
    @FunctionalInterface
    public interface Listener {
        /** A packet of input from the member that has {@code seats}, after the match's id in its {@code PeerInputHeader}. */
        void onPeerInput(int matchId, List<Integer> seats, ByteReader in) throws MalformedException;
    }

    static final int MAX_SEATS = 16;

    private final ClientIoDriver driver;
    private final RoomConnection room;
    private final boolean optedIn;
    private final List<PeerConnection> peers = new ArrayList<>();

    /** Probes go wherever the room says, and a player may be running that. */
    private final TokenBucket punchBudget = new TokenBucket();

    private List<Lobby.Member> otherPlayers = List.of();
    private int farthestPingMillis;

    /** Whether this member has a seat in a rollback room. */
    private boolean useful;

    private int offeredAtAdmission;

    public PeerConnections(ClientIoDriver driver, RoomConnection room, boolean optedIn) {
        this.driver = driver;
        this.room = room;
        this.optedIn = optedIn && driver.datagrams().isPresent();
    }

    /** With more seats, a copy of each packet for every other player would fill a home's uplink. */
    static boolean areUsefulUnder(Rules rules) {
        return rules.mode() == Mode.ROLLBACK && rules.seats() <= MAX_SEATS;
    }

    /** Replaces any earlier path to that member. */
    public void open(PeerIntroduction introduction, Lobby lobby) throws MalformedException {
        if (!optedIn) {
            throw new MalformedException("a direct path that was not asked for");
        }
        var peer = new PeerConnection(introduction, driver);
        peers.removeIf(earlier -> earlier.memberId() == peer.memberId());
        peers.add(peer);
        peer.punch(punchBudget, room.now());
        follow(lobby);
    }

    /** Tries again where no path is open. The other end must do so at about the same time. */
    public void retry() {
        peers.forEach(peer -> peer.punch(punchBudget, room.now()));
    }

    public void follow(Lobby lobby) {
        useful = areUsefulUnder(lobby.rules())
                && lobby.member(room.memberId()).filter(me -> !me.isSpectator()).isPresent();
        otherPlayers = lobby.members().stream()
                .filter(other -> other.id() != room.memberId() && !other.isSpectator())
                .toList();
        farthestPingMillis =
                otherPlayers.stream().mapToInt(Lobby.Member::pingMillis).max().orElse(0);
        peers.removeIf(peer -> lobby.member(peer.memberId()).isEmpty());
        for (PeerConnection peer : peers) {
            Lobby.Member other = lobby.member(peer.memberId()).orElseThrow();
            peer.follow(useful ? other.seats() : List.of(), other.pingMillis());
        }
    }

    /** Call it on each frame while the member is linked. */
    public void update() {
        // Not even the room is told this machine's addresses until they are of use.
        if (optedIn && useful && offeredAtAdmission != room.admissions()) {
            offeredAtAdmission = room.admissions();
            room.stream().send(new PeerOffer(driver.endpoints()));
        }
        for (int i = 0; i < peers.size(); i++) {
            peers.get(i).update(ownPingMillis(), room.stream(), room.now());
        }
    }

    /** Returns whether the datagram was authentic and fresh. */
    public boolean receive(DatagramSender from, byte[] datagram, int length, Listener listener, long now) {
        for (int i = 0; i < peers.size(); i++) {
            if (peers.get(i).receive(from, datagram, length, listener, now)) {
                return true;
            }
        }
        return false;
    }

    /** Sends the latest of {@code input} on each path that is in use. */
    public void send(int matchId, LocalInput<?> input, long now) {
        for (int i = 0; i < peers.size(); i++) {
            peers.get(i).sendInput(matchId, input, now);
        }
    }

    /** How this member's input travels. */
    public Stats.Path path() {
        if (room.link().isTunnelled()) {
            return Stats.Path.TCP;
        }
        return peers.stream().anyMatch(PeerConnection::isUsed) ? Stats.Path.DIRECT : Stats.Path.UDP;
    }

    /** The round trip to the room. */
    public double ownPingMillis() {
        return room.link().roundTrip().nanos() / Nanos.MILLI;
    }

    /** The longest round trip between the room and another player. */
    public int farthestPingMillis() {
        return farthestPingMillis;
    }

    /** The round trip to the farthest other player, by the way that input takes, or to the room if there is none. */
    public double farthestRttMillis() {
        return otherPlayers.stream().mapToDouble(this::rttMillis).max().orElse(ownPingMillis());
    }

    private double rttMillis(Lobby.Member other) {
        for (PeerConnection peer : peers) {
            if (peer.memberId() == other.id() && peer.isUsed()) {
                return peer.rttMillis();
            }
        }
        return ownPingMillis() + other.pingMillis();
    }
}
