package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.net.port.AddressQuota;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.FailureText;
import dev.evenstep.net.port.FirstMessageRouter;
import dev.evenstep.net.port.GuessRateLimiter;
import dev.evenstep.net.port.InboundConnection;
import dev.evenstep.net.port.PortListener;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.net.port.RoomSecret;
import dev.evenstep.net.port.UpgradeHeaders;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.room.AuthResult;
import dev.evenstep.room.BadRulesException;
import dev.evenstep.server.cluster.Digests;
import dev.evenstep.server.cluster.DirectoryCache;
import dev.evenstep.server.cluster.NodeInfo;
import dev.evenstep.transport.DatagramPath;
import dev.evenstep.transport.PacketCipher;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers each connection's first message or sends it to its room, and sends each datagram to the room of its link. */
final class ConnectionRouter implements PortListener.Service {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionRouter.class);
    private static final Refusal DRAINING =
            new Refusal(Reason.DRAINING, "The server is about to stop. Try again in a little while.");

    private static final Refusal NO_PLACE = new Refusal(
            Reason.NO_SUCH_ROOM, "The room has closed, or no longer has this member's place. Join it again.");
    private static final Refusal LOST = new Refusal(
            Reason.HOST_LOST, "The room has closed, or its server is gone, or it no longer has this member's place.");

    /** So that one range of addresses cannot crowd every other open room off the list. */
    private static final int LISTED_BY_ONE_ADDRESS = 20;

    /** A create key of this length is beyond guessing, so trying one is not rationed, and no guesser can bar its holders. */
    private static final int UNGUESSABLE_KEY_CHARACTERS = 20;

    private final RoomRegistry rooms;
    private final GuessRateLimiter guesses = new GuessRateLimiter();
    private final RateLimitedWarnings warnings = new RateLimitedWarnings(LOG);
    private volatile boolean open;
    private volatile Optional<String> udpAddress = Optional.empty();

    ConnectionRouter(RoomRegistry rooms) {
        this.rooms = rooms;
    }

    /** For any thread. While it is not open, every caller is asked to try again. */
    void open(boolean now) {
        open = now;
    }

    /** For any thread: what clients are told under {@link UpgradeHeaders#UDP}. */
    void advertiseUdp(String address) {
        udpAddress = Optional.of(address);
    }

    @Override
    public HttpHeaders upgradeHeaders() {
        var headers = new DefaultHttpHeaders();
        rooms.config.get().tickets.ifPresent(required -> headers.set(UpgradeHeaders.TICKET, "required"));
        udpAddress.ifPresent(address -> headers.set(UpgradeHeaders.UDP, address));
        return headers;
    }

    @Override
    public ControlStream.Receiver opened(ControlStream stream) {
        stream.limitBacklog(rooms.config.get().number(Setting.BACKLOG_MIB) << 20);
        ControlStream.Receiver player = openStream(stream);
        return rooms.cluster()
                .map(cluster -> cluster.receiverFor(stream, player))
                .orElse(player);
    }

    /** For the front loop: returns who takes the messages of a new line. */
    ControlStream.Receiver openStream(InboundConnection stream) {
        return new FirstMessageRouter(rooms.front, stream, rooms.config.get().handshakeTime(), this::route);
    }

    @Override
    public void datagram(DatagramPath from, byte[] bytes) {
        ServedRoom room = bytes.length > PacketCipher.OVERHEAD ? rooms.byLink.get(PacketCipher.linkId(bytes)) : null;
        if (room == null) {
            rooms.metrics.strayDatagrams.increment();
        } else {
            room.datagram(from, bytes);
        }
    }

    @Override
    public void turnedAway(InetAddress address, Optional<Refusal> why) {
        warnings.warn(
                "turned away",
                "turned a connection from " + NetUtil.toAddressString(address) + " away. "
                        + why.map(Refusal::message).orElse("There are too many to tell each why."));
        rooms.metrics.event(Metrics.Event.CONNECTION_CUT);
        why.ifPresent(refusal -> rooms.metrics.refused(address, refusal));
    }

    @Override
    public void acceptFailed(Throwable cause) {
        warnings.warn("accept", "cannot accept a connection: " + FailureText.of(cause));
        rooms.metrics.event(Metrics.Event.ACCEPT_FAILED);
    }

    private Optional<ControlStream.Receiver> route(InboundConnection stream, Message first) {
        LOG.info(
                "connection from {}: {}",
                NetUtil.toSocketAddressString(stream.peer()),
                first.getClass().getSimpleName().toLowerCase(Locale.ROOT));
        if (!open) {
            refuse(stream, new Refusal(Reason.RATE_LIMITED, "The server is still starting. Try again shortly."));
        } else if (first instanceof Hello hello) {
            AuthResult pass = pass(hello.credentials().ticket());
            return find(stream, hello.code(), hello.token(), hello.credentials().secret(), pass)
                    .map(room -> admit(stream, room, hello, pass));
        } else if (first instanceof Resume resume) {
            return resume(stream, resume);
        } else if (first instanceof Ask ask) {
            return find(
                            stream,
                            ask.code(),
                            ask.token(),
                            ask.credentials().secret(),
                            pass(ask.credentials().ticket()))
                    .map(room -> new RoomConnectionBridge(rooms, room, stream, Bytes.EMPTY, AuthResult.ANYONE, false));
        } else if (first instanceof Create create) {
            objection(stream.peer().getAddress(), create)
                    .or(() -> place(stream, create))
                    .ifPresent(why -> refuse(stream, why));
        } else if (first instanceof Browse browse) {
            pass(browse.ticket())
                    .bar()
                    .ifPresentOrElse(why -> refuse(stream, why), () -> stream.send(new Listings(listings(browse))));
        } else if (first instanceof ForeignHello foreign) {
            refuse(
                    stream,
                    new Refusal(
                            Reason.VERSION_MISMATCH,
                            "The server speaks version " + Message.VERSION + " of the protocol and this client version "
                                    + foreign.version() + ". Update the older of the two."));
        } else {
            refuse(stream, new Refusal(Reason.BAD_MESSAGE, "This client sent a message before its hello."));
        }
        return Optional.empty();
    }

    /** The door's members are in this process, and cannot go to another node. */
    static boolean followsRedirects(InboundConnection stream) {
        return stream instanceof ControlStream;
    }

    /** Finds a room by its code, or else answers. A member's token and an invite's secret are no guess, and always find it. */
    private Optional<ServedRoom> find(
            InboundConnection stream, RoomCode code, Bytes token, String secret, AuthResult pass) {
        Optional<ServedRoom> room = rooms.find(code);
        Optional<DirectoryCache.Found> away = room.isPresent() ? Optional.empty() : elsewhere(code);
        boolean proven = room.filter(found -> found.knows(token) || RoomSecret.matches(secret, found.secret))
                        .isPresent()
                || away.filter(found ->
                                found.claim().knows(token) || found.claim().hasSecret(secret))
                        .isPresent();
        Optional<Refusal> objection = proven
                ? Optional.empty()
                : pass.bar()
                        .or(() -> secret.isEmpty()
                                ? judgeTypedCode(stream.peer().getAddress(), pass, code, room, away)
                                : Optional.of(GuessRateLimiter.noSuchInvite(code)));
        if (objection.isPresent()) {
            refuse(stream, objection.get());
            return Optional.empty();
        }
        away.ifPresent(found -> redirect(stream, found.node()));
        return room;
    }

    /** Says why a code alone does not lead to its room. It is no guess from the room's creator, or for a listed room. */
    private Optional<Refusal> judgeTypedCode(
            InetAddress address,
            AuthResult pass,
            RoomCode code,
            Optional<ServedRoom> room,
            Optional<DirectoryCache.Found> away) {
        boolean exists = room.isPresent() || away.isPresent();
        boolean noSecret = room.filter(found ->
                                found.awaits(address) || found.summary().access() == Lobby.Access.LISTED)
                        .isPresent()
                || away.filter(found -> found.claim().isNoSecretFrom(address)).isPresent();
        if (!noSecret && !mayGuess(guesser(address, pass), exists)) {
            return Optional.of(GuessRateLimiter.TOO_MANY);
        }
        return exists ? Optional.empty() : Optional.of(GuessRateLimiter.noSuchRoom(code));
    }

    /** A ticket's holder guesses on its own account, whatever its neighbours do. */
    private static Bytes guesser(InetAddress address, AuthResult pass) {
        return pass.identity().isEmpty()
                ? Bytes.of(address.getAddress())
                : Bytes.of(pass.identity().getBytes(UTF_8)).sha256();
    }

    private Optional<DirectoryCache.Found> elsewhere(RoomCode code) {
        return rooms.cluster().flatMap(cluster -> cluster.directory.cache.find(code));
    }

    private void redirect(InboundConnection stream, NodeInfo to) {
        if (followsRedirects(stream)) {
            LOG.info(
                    "redirected {} to {}", NetUtil.toAddressString(stream.peer().getAddress()), to);
            rooms.metrics.event(Metrics.Event.REDIRECTED);
            stream.send(to.redirect());
        } else {
            refuse(
                    stream,
                    new Refusal(
                            Reason.NO_SUCH_ROOM,
                            "That room is on the node " + to
                                    + (to.htttp().isEmpty()
                                            ? ", which has no HTTTP door."
                                            : ". Join it at " + to.htttp())));
        }
    }

    private boolean mayGuess(Bytes guesser, boolean right) {
        Config config = rooms.config.get();
        boolean allowed = guesses.allows(
                guesser,
                right,
                config.number(Setting.GUESSES),
                config.number(Setting.GUESSES_PER_ADDRESS),
                ProcessClock.now());
        if (allowed && !right) {
            rooms.cluster().ifPresent(cluster -> cluster.directory.guessedWrongly(guesser));
        }
        return allowed;
    }

    /** For any thread: another node has allowed a wrong guess. */
    void guessedElsewhere(Bytes guesser) {
        Config config = rooms.config.get();
        rooms.front.execute(() -> guesses.charge(
                guesser,
                config.number(Setting.GUESSES),
                config.number(Setting.GUESSES_PER_ADDRESS),
                ProcessClock.now()));
    }

    // Without a member's token the answer is the same for any code. So it costs no guess, and the players of a server
    // that has restarted do not spend its budget by calling back.
    private Optional<ControlStream.Receiver> resume(InboundConnection stream, Resume resume) {
        Optional<ServedRoom> room = rooms.find(resume.code()).filter(found -> found.knows(resume.token()));
        if (room.isEmpty()) {
            elsewhere(resume.code())
                    .filter(found -> found.claim().knows(resume.token()))
                    .ifPresentOrElse(
                            found -> redirect(stream, found.node()),
                            () -> refuse(stream, rooms.cluster().isPresent() ? LOST : NO_PLACE));
        }
        return room.map(
                found -> new RoomConnectionBridge(rooms, found, stream, resume.token(), AuthResult.ANYONE, false));
    }

    private RoomConnectionBridge admit(InboundConnection stream, ServedRoom room, Hello hello, AuthResult ticketed) {
        AuthResult pass = room.environment.isClosing() ? AuthResult.barred(DRAINING) : ticketed;
        Optional<Refusal> bar =
                pass.bar().or(() -> rooms.memberQuota.take(stream.peer().getAddress(), 1));
        return new RoomConnectionBridge(
                rooms, room, stream, hello.token(), bar.map(AuthResult::barred).orElse(pass), bar.isEmpty());
    }

    private AuthResult pass(String ticket) {
        return rooms.config.get().tickets.map(tickets -> tickets.check(ticket)).orElse(AuthResult.ANYONE);
    }

    /** Says why this caller may not make a room. */
    private Optional<Refusal> objection(InetAddress address, Create create) {
        String key = rooms.config.get().text(Setting.CREATE_KEY);
        AuthResult pass = pass(create.ticket());
        if (pass.bar().isEmpty() && !key.isEmpty()) {
            boolean right = MessageDigest.isEqual(create.key().getBytes(UTF_8), key.getBytes(UTF_8));
            if (!create.key().isEmpty()
                    && key.length() < UNGUESSABLE_KEY_CHARACTERS
                    && !mayGuess(guesser(address, pass), right)) {
                return Optional.of(GuessRateLimiter.TOO_MANY);
            } else if (!right) {
                return Optional.of(new Refusal(
                        Reason.UNAUTHORISED, "This server needs the right key to create a room. Ask its operator."));
            }
        }
        return pass.bar();
    }

    /** Sends the caller to a better node, or opens its room here, or else says why not. */
    private Optional<Refusal> place(InboundConnection stream, Create create) {
        Optional<NodeInfo> better =
                rooms.cluster().filter(cluster -> followsRedirects(stream)).flatMap(cluster -> cluster.place(create));
        if (better.isPresent()) {
            redirect(stream, better.get());
            return Optional.empty();
        }
        return rooms.isDraining() ? Optional.of(DRAINING) : open(stream, create);
    }

    /** Opens the room and gives its code, or else says why not. */
    private Optional<Refusal> open(InboundConnection stream, Create create) {
        try {
            stream.send(rooms.open(create.game(), create.rules(), stream.peer().getAddress()));
            return Optional.empty();
        } catch (ResourceQuota.Exhausted e) {
            return Optional.of(e.refusal);
        } catch (BadRulesException e) {
            return Optional.of(new Refusal(Reason.BAD_RULES, String.valueOf(e.getMessage())));
        }
    }

    private List<Listing> listings(Browse browse) {
        Optional<String> game = browse.game().map(Digests::of);
        var listedBy = new HashMap<Bytes, Integer>();
        var found = new ArrayList<Listing>();
        BiConsumer<Listing, String> offer = (listing, creator) -> {
            if (listing.freeSeats() == 0
                    || listedBy.merge(
                                    AddressQuota.widestRange(
                                            requireNonNull(NetUtil.createInetAddressFromIpAddressString(creator))),
                                    1,
                                    Integer::sum)
                            <= LISTED_BY_ONE_ADDRESS) {
                found.add(listing);
            }
        };
        rooms.all()
                .filter(room -> !room.environment.isClosing()
                        && browse.game().map(room.game::equals).orElse(true))
                .forEach(room -> room.summary()
                        .listing(room.code, room.game)
                        .ifPresent(listing -> offer.accept(listing, room.creator.getHostAddress())));
        rooms.cluster().stream()
                .flatMap(Cluster::elsewhere)
                .map(away -> requireNonNull(away.claim().room()))
                .filter(room -> game.map(room.gameDigest()::equals).orElse(true))
                .forEach(room -> Optional.ofNullable(room.listing())
                        .ifPresent(listing -> offer.accept(listing, room.creator())));
        return found.stream()
                .sorted(Comparator.comparing((Listing room) -> room.freeSeats() == 0)
                        .thenComparing(Listing::playing))
                .limit(Listing.MOST)
                .toList();
    }

    private void refuse(InboundConnection stream, Refusal why) {
        rooms.metrics.refused(stream.peer().getAddress(), why);
        stream.send(new Refused(why));
    }
}
