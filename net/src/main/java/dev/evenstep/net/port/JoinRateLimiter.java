package dev.evenstep.net.port;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.room.AuthResult;
import dev.evenstep.transport.DatagramPath;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Stands before a hosted room, and limits guesses at its code. */
public final class JoinRateLimiter implements PortListener.Service {
    private static final int TOKENS = 1024;

    private final RoomCode code;
    private final String secret;
    private final MemoryBudget memory;
    private final RoomRunner runner;
    private final IoLoop loop;
    private final Duration timeout;
    private final GuessRateLimiter guesses = new GuessRateLimiter();
    /** The latest tokens that came with the right code. Their holders have nothing left to guess. */
    private final Set<Bytes> tokens = new LinkedHashSet<>();

    public JoinRateLimiter(
            RoomCode code, String secret, RoomRunner runner, IoLoop loop, Duration timeout, MemoryBudget memory) {
        this.secret = secret;
        this.memory = memory;
        this.code = code;
        this.runner = runner;
        this.loop = loop;
        this.timeout = timeout;
    }

    @Override
    public ControlStream.Receiver opened(ControlStream stream) {
        return new FirstMessageRouter(loop, stream, timeout, this::route);
    }

    @Override
    public void datagram(DatagramPath from, byte[] bytes) {
        runner.datagram(from, bytes, bytes.length);
    }

    private Optional<ControlStream.Receiver> route(InboundConnection stream, Message first) {
        Optional<Refusal> refusal = Optional.empty();
        if (first instanceof Hello hello) {
            refusal = objection(
                    stream, hello.code(), hello.token(), hello.credentials().secret());
            if (refusal.isEmpty()) {
                remember(hello.token());
            }
        } else if (first instanceof Resume resume) {
            refusal = objection(stream, resume.code(), resume.token(), "");
            if (refusal.isEmpty()) {
                remember(resume.token());
            }
        } else if (first instanceof Ask ask) {
            refusal =
                    objection(stream, ask.code(), ask.token(), ask.credentials().secret());
        }
        if (refusal.isPresent()) {
            stream.send(new Refused(refusal.get()));
            return Optional.empty();
        }
        return Optional.of(runner.connect(
                stream, AuthResult.ANYONE.chargedTo(memory.account(stream.peer().getAddress()))));
    }

    private void remember(Bytes token) {
        tokens.remove(token);
        tokens.add(token);
        if (tokens.size() > TOKENS) {
            tokens.remove(tokens.iterator().next());
        }
    }

    /** Why a caller may not reach the room. With a wrong secret it learns nothing of its code, so that costs no guess. */
    private Optional<Refusal> objection(InboundConnection stream, RoomCode given, Bytes token, String givenSecret) {
        boolean right = given.equals(code);
        if (right && (tokens.contains(token) || RoomSecret.matches(givenSecret, secret))) {
            return Optional.empty();
        } else if (!givenSecret.isEmpty()) {
            return Optional.of(GuessRateLimiter.noSuchInvite(given));
        } else if (!guesses.allows(
                Bytes.of(stream.peer().getAddress().getAddress()),
                right,
                GuessRateLimiter.PER_MINUTE,
                GuessRateLimiter.PER_ADDRESS_PER_MINUTE,
                ProcessClock.now())) {
            return Optional.of(GuessRateLimiter.TOO_MANY);
        }
        return right ? Optional.empty() : Optional.of(GuessRateLimiter.noSuchRoom(given));
    }
}
