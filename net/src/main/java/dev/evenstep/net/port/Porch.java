package dev.evenstep.net.port;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.link.DataPath;
import dev.evenstep.room.Pass;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Resume;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Stands before a hosted room, and limits guesses at its code. */
public final class Porch implements Listener.Service {
    private static final int TOKENS = 1024;

    private final RoomCode code;
    private final String secret;
    private final MemoryBudget memory;
    private final RoomRunner runner;
    private final Loop loop;
    private final Duration patience;
    private final Guesses guesses = new Guesses();
    /** The latest tokens that came with the right code. Their holders have nothing left to guess. */
    private final Set<Bytes> tokens = new LinkedHashSet<>();

    public Porch(RoomCode code, String secret, RoomRunner runner, Loop loop, Duration patience, MemoryBudget memory) {
        this.secret = secret;
        this.memory = memory;
        this.code = code;
        this.runner = runner;
        this.loop = loop;
        this.patience = patience;
    }

    @Override
    public ControlStream.Receiver opened(ControlStream stream) {
        return new Greeting(loop, stream, patience, this::route);
    }

    @Override
    public void datagram(DataPath from, byte[] bytes) {
        runner.datagram(from, bytes, bytes.length);
    }

    private Optional<ControlStream.Receiver> route(PeerLine stream, Message first) {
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
                stream, Pass.ANYONE.chargedTo(memory.account(stream.peer().getAddress()))));
    }

    private void remember(Bytes token) {
        tokens.remove(token);
        tokens.add(token);
        if (tokens.size() > TOKENS) {
            tokens.remove(tokens.iterator().next());
        }
    }

    /** Why a caller may not reach the room. With a wrong secret it learns nothing of its code, so that costs no guess. */
    private Optional<Refusal> objection(PeerLine stream, RoomCode given, Bytes token, String givenSecret) {
        boolean right = given.equals(code);
        if (right && (tokens.contains(token) || RoomSecret.matches(givenSecret, secret))) {
            return Optional.empty();
        } else if (!givenSecret.isEmpty()) {
            return Optional.of(Guesses.noSuchInvite(given));
        } else if (!guesses.allows(
                Bytes.of(stream.peer().getAddress().getAddress()),
                right,
                Guesses.PER_MINUTE,
                Guesses.PER_ADDRESS_PER_MINUTE,
                Clock.now())) {
            return Optional.of(Guesses.TOO_MANY);
        }
        return right ? Optional.empty() : Optional.of(Guesses.noSuchRoom(given));
    }
}
