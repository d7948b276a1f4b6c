package dev.evenstep.htttp;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Delivery;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Transport;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import dev.evenstep.transport.CustomTransportDriver;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out one connection's requests, for the one member that it may be at a time. */
final class HtttpRequestHandler {
    private static final int STATES_PER_SECOND = 20;

    /** A newcomer's ready mark takes a moment to reach the room, and a START just behind it should not fail for that. */
    private static final long READY_TIMEOUT = Nanos.SECOND;

    // Any other client pays for each try with a TLS handshake.
    private static final int JOINS_AT_ONCE = 10;
    private static final double JOINS_PER_SECOND = 0.5;

    private final TokenBucket joins = new TokenBucket();
    private final Transport server;
    private @Nullable ScriptMember guest;
    private int stateRate = STATES_PER_SECOND;

    /** A reply that may have to wait for the room. */
    @FunctionalInterface
    interface Answer {
        /** Empty for now, or the reply; or it throws a {@link RequestRejection}. */
        Optional<Reply> poll();
    }

    HtttpRequestHandler(Transport server) {
        this.server = server;
    }

    static Answer at(Reply once) {
        return () -> Optional.of(once);
    }

    Optional<ScriptMember> guest() {
        return Optional.ofNullable(guest);
    }

    /** How many states a second the connection wants pushed. */
    int stateRate() {
        return stateRate;
    }

    void leave() {
        ScriptMember leaving = guest;
        guest = null;
        if (leaving != null) {
            leaving.net.close();
        }
    }

    /** Throws a {@link RequestRejection} for a request that fails at once. */
    Answer answer(Request request) {
        try {
            String rate = request.header("State-Rate");
            stateRate = rate.isEmpty() ? stateRate : Request.number("State-Rate", rate, 0, STATES_PER_SECOND);
            return switch (request.method()) {
                case "JOIN" -> join(request);
                case "START" -> start(member(request, false));
                case "STATE" -> at(new Reply(200, GuestStatusJson.of(member(request, false))));
                case "LEAVE" -> {
                    member(request, false);
                    leave();
                    yield at(new Reply(200, json()));
                }
                case "MOVE", "ROTATE", "DROP", "HOLD", "TARGET" ->
                    at(new Reply(200, json().put("action", act(member(request, true), request))));
                default ->
                    throw RequestRejection.bad(
                            "The methods are JOIN, LEAVE, START, STATE, MOVE, ROTATE, DROP, HOLD and TARGET.");
            };
        } catch (IllegalArgumentException e) {
            throw RequestRejection.bad(String.valueOf(e.getMessage()));
        }
    }

    /** This connection's member, if the request is from it and about it. No answer tells whether another room exists. */
    private ScriptMember member(Request request, boolean onPlayer) {
        checkPath(request, onPlayer);
        if (guest == null || !request.header("Player-Id").equals(guest.id())) {
            throw new RequestRejection(
                    401, "unauthorised", "Send the Player-Id header that JOIN gave on this connection.");
        } else if (!request.room().equalsIgnoreCase(guest.room.text())) {
            throw new RequestRejection(404, "no-such-room", "This connection is in room " + guest.room + ".");
        } else if (!request.player().orElse(guest.id()).equals(guest.id())) {
            throw new RequestRejection(403, "not-allowed", "This connection may move only player " + guest.id() + ".");
        }
        return guest;
    }

    private static long act(ScriptMember player, Request request) {
        return player.act(
                InputTranslator.of(request, player.net.lobby().orElseThrow().rules()));
    }

    private static void checkPath(Request request, boolean onPlayer) {
        if (request.player().isPresent() != onPlayer) {
            throw RequestRejection.bad(request.method() + " goes to /room/CODE" + (onPlayer ? "/player/ID." : "."));
        }
    }

    private Answer join(Request request) {
        checkPath(request, false);
        if (guest != null) {
            throw new RequestRejection(
                    409, "already-joined", "This connection is in room " + guest.room + ". LEAVE it first.");
        } else if (!joins.tryConsume(1, JOINS_AT_ONCE, JOINS_PER_SECOND, ProcessClock.now())) {
            throw new RequestRejection(429, "too-fast", "This connection joins too often. Wait a few seconds.");
        }
        var joinRequest = new JoinRequest(request);
        if (joinRequest.room.isPresent()) {
            return enter(joinRequest.room.get(), joinRequest.options, 200);
        }
        return then(create(joinRequest.create()), code -> enter(code, joinRequest.options, 201));
    }

    /** Asks for a room. The result gives its code once there is one, or throws a {@link RequestRejection}. */
    private Supplier<Optional<RoomCode>> create(Create create) {
        var answer = new CompletableFuture<byte[]>();
        Message closed = new Refused(new Refusal(Refusal.Reason.HOST_LOST, "The server gave no answer."));
        Transport.Sender incoming =
                CustomTransportDriver.sender(answer::complete, () -> answer.complete(MessageCodec.encode(closed)));
        server.connect(incoming).send(MessageCodec.encode(create), Delivery.RELIABLE);
        return () -> answer.isDone() ? Optional.of(code(answer.join())) : Optional.empty();
    }

    private static RoomCode code(byte[] answer) {
        try {
            Message message = MessageCodec.decode(answer);
            if (message instanceof Refused refused) {
                throw RequestRejection.of(refused.refusal());
            }
            return ((Created) message).code();
        } catch (MalformedException e) {
            throw new IllegalStateException(e);
        }
    }

    private Answer enter(RoomCode room, Options options, int status) {
        var joining = new ScriptMember(room, options, server);
        guest = joining;
        return () -> {
            if (joining.wasAdmitted()) {
                ObjectNode body = json().put("room", room.text()).put("player", Integer.parseInt(joining.id()));
                return Optional.of(
                        new Reply(status, body).with("Player-Id", joining.id()).with("Location", "/room/" + room));
            }
            joining.net.refusal().ifPresent(why -> {
                leave();
                throw RequestRejection.of(why);
            });
            return Optional.empty();
        };
    }

    private static Answer start(ScriptMember starter) {
        if (starter.net.phase().isInMatch()) {
            throw starter.net.isOwner()
                    ? new RequestRejection(409, "already-playing", "The match has begun.")
                    : new RequestRejection(403, "not-allowed", "Only the room's owner may do that.");
        }
        long until = ProcessClock.now() + READY_TIMEOUT;
        return then(
                () -> Optional.of(starter).filter(ready -> ready.mayAskToStart() || ProcessClock.now() > until),
                ready -> {
                    ready.start();
                    return () -> ready.hasStarted() ? Optional.of(new Reply(200, json())) : Optional.empty();
                });
    }

    /** Waits for {@code first}, and then for the answer that follows from it. */
    private static <T> Answer then(Supplier<Optional<T>> first, Function<T, Answer> second) {
        return new Answer() {
            private Optional<Answer> rest = Optional.empty();

            @Override
            public Optional<Reply> poll() {
                rest = rest.or(() -> first.get().map(second));
                return rest.flatMap(Answer::poll);
            }
        };
    }

    private static ObjectNode json() {
        return JsonNodeFactory.instance.objectNode();
    }
}
