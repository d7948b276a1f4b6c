package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.link.DataPath;
import dev.evenstep.link.Seal;
import dev.evenstep.net.port.Clock;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.Greeting;
import dev.evenstep.net.port.Guesses;
import dev.evenstep.net.port.Listener;
import dev.evenstep.net.port.PeerLine;
import dev.evenstep.room.Pass;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Browse;
import dev.evenstep.wire.Message.Create;
import dev.evenstep.wire.Message.Created;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Listings;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Resume;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers each connection's first message or sends it to its room, and sends each datagram to the room of its link. */
final class Reception implements Listener.Service {
    private static final Logger LOG = LoggerFactory.getLogger(Reception.class);
    private static final Refusal DRAINING =
            new Refusal(Reason.DRAINING, "The server is about to stop. Try again in a little while.");

    /** So that one address cannot crowd every other open room off the list. */
    private static final int LISTED_BY_ONE_ADDRESS = 20;

    private final Rooms rooms;
    private final Guesses guesses = new Guesses();

    Reception(Rooms rooms) {
        this.rooms = rooms;
    }

    static Refusal noSuchRoom(RoomCode code) {
        return new Refusal(Reason.NO_SUCH_ROOM, "There is no room " + code + " here. Check the code.");
    }

    @Override
    public ControlStream.Receiver opened(ControlStream stream) {
        stream.limitBacklog(rooms.config.get().number(Setting.BACKLOG_MIB) << 20);
        return greet(stream);
    }

    /** For the front loop: returns who takes the messages of a new line. */
    ControlStream.Receiver greet(PeerLine stream) {
        return new Greeting(rooms.front, stream, rooms.config.get().bounds.handshakeTime(), this::route);
    }

    @Override
    public void datagram(DataPath from, byte[] bytes) {
        ServedRoom room = bytes.length > Seal.OVERHEAD ? rooms.byLink.get(Seal.linkId(bytes)) : null;
        if (room == null) {
            rooms.metrics.strayDatagrams.increment();
        } else {
            room.datagram(from, bytes);
        }
    }

    @Override
    public void turnedAway(InetAddress address) {
        LOG.debug("cut a connection from {}: too many at once", NetUtil.toAddressString(address));
        rooms.metrics.event("connection-cut");
    }

    private Optional<ControlStream.Receiver> route(PeerLine stream, Message first) {
        LOG.info(
                "connection from {}: {}",
                NetUtil.toSocketAddressString(stream.peer()),
                first.getClass().getSimpleName().toLowerCase(Locale.ROOT));
        if (first instanceof Hello hello) {
            return guess(stream, hello.code(), hello.token()).map(room -> admit(stream, room, hello));
        } else if (first instanceof Resume resume) {
            return resume(stream, resume);
        } else if (first instanceof Ask ask) {
            return guess(stream, ask.code(), ask.token())
                    .map(room -> new Caller(rooms, room, stream, Bytes.EMPTY, Pass.ANYONE, false));
        } else if (first instanceof Create create) {
            objection(stream.peer().getAddress(), create)
                    .or(() -> open(stream, create))
                    .ifPresent(why -> refuse(stream, why));
        } else if (first instanceof Browse browse) {
            stream.send(new Listings(listings(browse)));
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

    /** Finds a room by its code, or refuses. It is no guess from a member, from a room's creator, or for a listed room. */
    private Optional<ServedRoom> guess(PeerLine stream, RoomCode code, Bytes token) {
        Optional<ServedRoom> room = rooms.find(code);
        boolean noSecret = room.filter(found -> found.knows(token)
                        || found.awaits(stream.peer().getAddress())
                        || found.summary().access() == Lobby.Access.LISTED)
                .isPresent();
        if (!noSecret && !mayGuess(stream.peer().getAddress(), room.isPresent())) {
            refuse(stream, Guesses.TOO_MANY);
            return Optional.empty();
        } else if (room.isEmpty()) {
            refuse(stream, noSuchRoom(code));
        }
        return room;
    }

    private boolean mayGuess(InetAddress address, boolean right) {
        Config config = rooms.config.get();
        return guesses.allows(
                address,
                right,
                config.number(Setting.GUESSES),
                config.number(Setting.GUESSES_PER_ADDRESS),
                Clock.now());
    }

    // Without a member's token the answer is the same for any code. So it costs no guess, and the players of a server
    // that has restarted do not spend its budget by calling back.
    private Optional<ControlStream.Receiver> resume(PeerLine stream, Resume resume) {
        Optional<ServedRoom> room = rooms.find(resume.code()).filter(found -> found.knows(resume.token()));
        if (room.isEmpty()) {
            refuse(
                    stream,
                    new Refusal(
                            Reason.NO_SUCH_ROOM,
                            "The room has closed, or no longer has this member's place. Join it again."));
        }
        return room.map(found -> new Caller(rooms, found, stream, resume.token(), Pass.ANYONE, false));
    }

    private Caller admit(PeerLine stream, ServedRoom room, Hello hello) {
        Pass pass = pass(hello.ticket());
        Optional<Refusal> bar =
                pass.bar().or(() -> rooms.memberQuota.take(stream.peer().getAddress(), 1));
        return new Caller(
                rooms, room, stream, hello.token(), bar.map(Pass::barred).orElse(pass), bar.isEmpty());
    }

    private Pass pass(String ticket) {
        return rooms.isDraining()
                ? Pass.barred(DRAINING)
                : rooms.config
                        .get()
                        .tickets
                        .map(tickets -> tickets.check(ticket))
                        .orElse(Pass.ANYONE);
    }

    /** Says why this caller may not make a room. */
    private Optional<Refusal> objection(InetAddress address, Create create) {
        String key = rooms.config.get().text(Setting.CREATE_KEY);
        if (!key.isEmpty()) {
            boolean right = MessageDigest.isEqual(create.key().getBytes(UTF_8), key.getBytes(UTF_8));
            if (!create.key().isEmpty() && !mayGuess(address, right)) {
                return Optional.of(Guesses.TOO_MANY);
            } else if (!right) {
                return Optional.of(new Refusal(
                        Reason.UNAUTHORISED, "This server needs the right key to create a room. Ask its operator."));
            }
        }
        return pass(create.ticket()).bar();
    }

    /** Opens the room and gives its code, or else says why not. */
    private Optional<Refusal> open(PeerLine stream, Create create) {
        try {
            stream.send(new Created(
                    rooms.open(create.game(), create.rules(), stream.peer().getAddress())));
            return Optional.empty();
        } catch (Ration.Spent e) {
            return Optional.of(e.refusal);
        } catch (IllegalArgumentException e) {
            return Optional.of(new Refusal(Reason.BAD_RULES, String.valueOf(e.getMessage())));
        }
    }

    private List<Listing> listings(Browse browse) {
        var listedBy = new HashMap<InetAddress, Integer>();
        var found = new ArrayList<Listing>();
        for (ServedRoom room :
                rooms.isDraining() ? List.<ServedRoom>of() : rooms.all().toList()) {
            room.summary()
                    .listing(room.code, room.game)
                    .filter(listing -> browse.game().map(room.game::equals).orElse(true))
                    .filter(listing -> listing.freeSeats() == 0
                            || listedBy.merge(room.creator, 1, Integer::sum) <= LISTED_BY_ONE_ADDRESS)
                    .ifPresent(found::add);
        }
        return found.stream()
                .sorted(Comparator.comparing((Listing room) -> room.freeSeats() == 0)
                        .thenComparing(Listing::playing))
                .limit(Listing.MOST)
                .toList();
    }

    private void refuse(PeerLine stream, Refusal why) {
        rooms.metrics.refused(stream.peer().getAddress(), why.reason());
        stream.send(new Refused(why));
    }
}
