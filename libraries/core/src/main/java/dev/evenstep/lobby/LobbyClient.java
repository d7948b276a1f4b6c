package dev.evenstep.lobby;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Options;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.transport.RoomConnection;
import java.util.List;
import java.util.Optional;

/** A member's side of the lobby: it sends the setup bytes of its options, marks it ready, and starts the match if it is to. */
public final class LobbyClient {
    /** The room takes any key but the match's to mean the sender. */
    private static final int SEAT_KEY = 1;

    private final RoomConnection connection;
    private final Options options;
    private final LobbyReplica replica;

    /** It stays ready until the next match begins, and as the owner starts that as soon as it can. */
    private boolean autoStarting;

    /** Whether it has set the match's setup bytes, as the room's owner. */
    private boolean hasSentOwnerSetup;

    /** The next lobby is the first of a recovered room, which may lack setup bytes that it was sent. */
    private boolean recovered;

    public LobbyClient(GameInfo game, RoomConnection connection, Options options) {
        this.connection = connection;
        this.options = options;
        replica = new LobbyReplica(game);
        autoStarting = options.autoStart();
    }

    public LobbyReplica replica() {
        return replica;
    }

    public Optional<Lobby> current() {
        return replica.lobby();
    }

    public Optional<Lobby.Member> me() {
        return current().flatMap(lobby -> lobby.member(connection.memberId()));
    }

    public List<Integer> ownSeats() {
        return me().map(Lobby.Member::seats).orElse(List.of());
    }

    public boolean isOwner() {
        return current().filter(lobby -> lobby.owner() == connection.memberId()).isPresent();
    }

    public void update(Lobby next, boolean inMatch) throws MalformedException {
        boolean first = current().isEmpty();
        boolean hadSeats = !ownSeats().isEmpty();
        boolean hadOwnership = holdsOwnership();
        replica.update(next);
        // The room keeps no setup bytes for a member without a seat.
        if ((!hadSeats || recovered) && !ownSeats().isEmpty()) {
            sendIfRoomLacks(SEAT_KEY, connection.memberId(), options.seatSetup());
        }
        boolean isNewOwner =
                !hadOwnership && (first || replica.setupBytes(Chunk.OF_MATCH).size() == 0);
        if (holdsOwnership() && (isNewOwner || (recovered && hasSentOwnerSetup))) {
            hasSentOwnerSetup = true;
            sendIfRoomLacks(Chunk.OF_MATCH, Chunk.OF_MATCH, options.ownerSetup());
        }
        recovered = false;
        if (autoStarting) {
            autoStart(inMatch);
        }
    }

    /** The room has been recovered. Returns the version of the last lobby that this member had. */
    public int onRecovered() {
        recovered = true;
        return current().map(Lobby::version).orElse(0);
    }

    /** Whether it is the owner itself, and not a stand-in. */
    private boolean holdsOwnership() {
        return current().flatMap(lobby -> lobby.members().stream().findFirst()).equals(me()) && me().isPresent();
    }

    /** After a restart the room has them already. */
    private void sendIfRoomLacks(int key, int keyInRoom, Bytes bytes) {
        if (bytes.size() > 0 && !bytes.equals(replica.setupBytes(keyInRoom))) {
            connection.requests().send(TransferKind.SETUP, key, bytes);
        }
    }

    public void ownerSetup(Bytes bytes) {
        hasSentOwnerSetup = true;
        connection
                .requests()
                .send(
                        TransferKind.SETUP,
                        Chunk.OF_MATCH,
                        options.ownerSetup(bytes).ownerSetup());
    }

    /** Without a seat it keeps them until it has one. */
    public void seatSetup(Bytes bytes) {
        options.seatSetup(bytes);
        if (!ownSeats().isEmpty()) {
            connection.requests().send(TransferKind.SETUP, SEAT_KEY, bytes);
        }
    }

    public void ready(boolean ready) {
        autoStarting &= ready;
        current().ifPresent(lobby -> connection.requests().send(new Ready(lobby.version(), ready)));
    }

    public void start() {
        current().ifPresent(lobby -> connection.requests().send(new Start(lobby.version())));
    }

    public void autoStart(boolean inMatch) {
        autoStarting = true;
        if (!inMatch && me().filter(me -> me.ready() || me.isSpectator()).isEmpty()) {
            ready(true);
        } else if (!inMatch && isOwner() && current().filter(Lobby::canStart).isPresent()) {
            start();
        }
    }

    public boolean isAutoStarting() {
        return autoStarting;
    }

    public void stopAutoStart() {
        autoStarting = false;
    }
}
