package dev.evenstep.server.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.BadRulesException;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.backup.StandbyRooms;
import dev.evenstep.net.host.GuessRateLimiter;
import dev.evenstep.net.host.GuessRateLimiter.Claim;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.InboundConnection;
import dev.evenstep.net.trust.RoomSecret;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.OpenBackup;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.RoomRequest;
import dev.evenstep.server.cluster.Cluster;
import dev.evenstep.server.cluster.CodeClaim;
import dev.evenstep.server.cluster.DirectoryCache;
import dev.evenstep.server.cluster.NodeInfo;
import dev.evenstep.server.config.Setting;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.rooms.ResourceQuota;
import dev.evenstep.server.rooms.RoomOccupancy;
import dev.evenstep.server.rooms.RoomRegistry;
import dev.evenstep.server.rooms.ServedRoom;
import dev.evenstep.server.rooms.ServerRoomEnvironment;
import dev.evenstep.server.rooms.ServerServices;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks one caller's ticket, key or code, and then finds, makes or lists rooms for it, here or at another node. */
record FirstMessageHandler(
        ServerServices services,
        RoomRegistry rooms,
        StandbyRooms standby,
        Optional<Cluster> cluster,
        GuessRateLimiter guesses,
        InboundConnection stream) {
    private static final Logger LOG = LoggerFactory.getLogger(FirstMessageHandler.class);
    private static final Refusal NO_PLACE = new Refusal(
            Reason.NO_SUCH_ROOM,
            "The room has closed, or no longer has this member's place. If it is still open, join it again.");
    private static final Refusal LOST = new Refusal(
            Reason.HOST_LOST, "The room has closed, or its server is gone, or it no longer has this member's place.");

    /** A create key of this length is beyond guessing, so trying one is not rationed, and no guesser can bar its holders. */
    private static final int UNGUESSABLE_KEY_CHARACTERS = 20;

    /** Whether the caller has come for a room that this server stands by for, and that has no other living host to be sent to. */
    boolean isToWait(RoomRequest request) {
        if (rooms.find(request.code()).isPresent() || !standby.knows(request)) {
            return false;
        }
        Optional<CodeClaim> claim =
                cluster.flatMap(node -> node.find(request.code())).map(DirectoryCache.Found::claim);
        if (claim.filter(later -> later.epoch()
                        > standby.find(request.code()).orElseThrow().epoch())
                .isPresent()) {
            standby.forget(request.code());
            return false;
        }
        return claim.isEmpty() || standby.isHostInDoubt(request.code());
    }

    /** Another node may keep all of its rooms here, and a player who may create a room its one. */
    Receiver openBackup(OpenBackup request) throws RefusedException {
        if (cluster.filter(node -> node.isNodeKey(request.key())).isPresent()) {
            return standby.open(
                    stream,
                    new StandbyRooms.Sender(request.sender(), address(), true, services.memory()::sharedAccount));
        } else if (services.config().has(Setting.TICKET_ALGORITHM)) {
            throw new RefusedException(
                    Reason.UNAUTHORISED, "This server admits only players with tickets, so it is nobody's fallback.");
        }
        checkCreateKey(request.key(), AuthResult.ANYONE);
        // Whether it takes the room shows whether the room's code is in use here.
        guesses.guess(guesser(AuthResult.ANYONE), false);
        InetAddress host = address();
        return standby.open(
                stream,
                new StandbyRooms.Sender(
                        request.sender(), host, false, () -> services.memory().account(host)));
    }

    /** Returns who takes the caller's messages, unless it has been sent to another node. */
    Optional<Receiver> findRoom(RoomRequest request) throws RefusedException {
        String ticket = request.credentials().ticket();
        AuthResult auth = request instanceof Resume
                ? AuthResult.ANYONE
                : services.config().authenticate(ticket);
        Optional<ServedRoom> room = rooms.find(request.code());
        if (room.isEmpty() && rooms.isSuspending()) {
            throw new RefusedException(RoomRegistry.RESTARTING);
        }
        Optional<DirectoryCache.Found> away = cluster.flatMap(
                        node -> node.find(request.code()).or(() -> node.findBackup(request.code())))
                .filter(found -> room.isEmpty());
        Claim claim = room.map(found -> judge(request, found))
                .or(() -> away.map(found -> found.claim().judge(request, address())))
                .orElse(Claim.WRONG_CODE);
        if (claim != Claim.PROVEN) {
            // A member with its token needs no valid ticket, and the room itself bars a newcomer that lacks one.
            require(auth);
        }
        guesses.admit(request, claim, guesser(auth), cluster.isPresent() ? LOST : NO_PLACE);
        if (away.isPresent()) {
            stream.send(redirect(away.get().node()));
        }
        return room.map(found -> found.connect(stream, request, auth));
    }

    private Claim judge(RoomRequest request, ServedRoom room) {
        RoomOccupancy occupancy = room.environment().occupancy();
        if (occupancy.knows(request.token())
                || RoomSecret.matches(request.credentials().secret(), room.id().secret())) {
            return Claim.PROVEN;
        }
        boolean isCreator = !occupancy.wasEntered() && room.id().creator().equals(address());
        return isCreator || room.summary().access() == Lobby.Access.LISTED ? Claim.PUBLIC_CODE : Claim.RIGHT_CODE;
    }

    /** Opens a room here, or sends the caller to a better node. */
    Message create(Create create) throws RefusedException {
        checkCreateKey(create.key(), require(services.config().authenticate(create.ticket())));
        Optional<NodeInfo> better =
                cluster.filter(node -> stream.canFollowRedirects()).flatMap(node -> node.place(create));
        if (better.isPresent()) {
            return redirect(better.get());
        } else if (rooms.isDraining()) {
            throw new RefusedException(ServerRoomEnvironment.DRAINING);
        }
        try {
            return rooms.open(create.game(), create.rules(), address());
        } catch (BadRulesException e) {
            Reason reason = e instanceof ResourceQuota.Exhausted spent ? spent.reason() : Reason.BAD_RULES;
            throw new RefusedException(reason, String.valueOf(e.getMessage()));
        }
    }

    private void checkCreateKey(String given, AuthResult auth) throws RefusedException {
        String key = services.config().text(Setting.CREATE_KEY);
        boolean right = key.isEmpty() || MessageDigest.isEqual(given.getBytes(UTF_8), key.getBytes(UTF_8));
        if (!key.isEmpty() && !given.isEmpty() && key.length() < UNGUESSABLE_KEY_CHARACTERS) {
            guesses.guess(guesser(auth), right);
        }
        if (!right) {
            String which = given.isEmpty() ? "none was given" : "that is not it";
            throw new RefusedException(
                    Reason.UNAUTHORISED,
                    "This server needs the right key to create a room, and " + which + ". Ask its operator.");
        }
    }

    Message browse(Browse browse) throws RefusedException {
        require(services.config().authenticate(browse.ticket()));
        return new Listings(RoomListings.of(rooms, cluster, browse.game()));
    }

    private InetAddress address() {
        return stream.peer().getAddress();
    }

    private static AuthResult require(AuthResult auth) throws RefusedException {
        if (auth.bar().isPresent()) {
            throw new RefusedException(auth.bar().get());
        }
        return auth;
    }

    /** A ticket's holder guesses on its own account, whatever its neighbours do. */
    private Bytes guesser(AuthResult auth) {
        byte[] identity = auth.identity().getBytes(UTF_8);
        Bytes address = Bytes.of(address().getAddress());
        return identity.length == 0 ? address : Bytes.of(identity).sha256();
    }

    private Redirect redirect(NodeInfo to) throws RefusedException {
        if (!stream.canFollowRedirects()) {
            String advice = to.htttp().isEmpty() ? ", which has no HTTTP port." : ". Join it at " + to.htttp();
            throw new RefusedException(Reason.NO_SUCH_ROOM, "That room is on the node " + to + advice);
        }
        LOG.info("redirected {} to {}", NetUtil.toAddressString(address()), to);
        services.metrics().event(Metrics.Event.REDIRECTED);
        return to.redirect();
    }
}
