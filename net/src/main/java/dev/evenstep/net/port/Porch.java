package dev.evenstep.net.port;

import dev.evenstep.Bytes;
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
    private final RoomRunner runner;
    private final Loop loop;
    private final Duration patience;
    private final Guesses guesses = new Guesses();
    /** The latest tokens that came with the right code. Their holders have nothing left to guess. */
    private final Set<Bytes> tokens = new LinkedHashSet<>();

    public Porch(RoomCode code, RoomRunner runner, Loop loop, Duration patience) {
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
        boolean allowed = true;
        if (first instanceof Hello hello) {
            allowed = allows(stream, hello.code(), hello.token());
        } else if (first instanceof Resume resume) {
            allowed = allows(stream, resume.code(), resume.token());
        } else if (first instanceof Ask ask) {
            allowed = (ask.code().equals(code) && tokens.contains(ask.token())) || allows(stream, ask.code());
        }
        if (!allowed) {
            stream.send(new Refused(Guesses.TOO_MANY));
            return Optional.empty();
        }
        return Optional.of(runner.connect(stream, Pass.ANYONE));
    }

    private boolean allows(PeerLine stream, RoomCode given, Bytes token) {
        boolean right = given.equals(code);
        boolean allowed = (right && tokens.remove(token)) || allows(stream, given);
        if (allowed && right && tokens.add(token) && tokens.size() > TOKENS) {
            tokens.remove(tokens.iterator().next());
        }
        return allowed;
    }

    private boolean allows(PeerLine stream, RoomCode given) {
        return guesses.allows(
                stream.peer().getAddress(),
                given.equals(code),
                Guesses.PER_MINUTE,
                Guesses.PER_ADDRESS_PER_MINUTE,
                Clock.now());
    }
}
