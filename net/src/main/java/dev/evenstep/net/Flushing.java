package dev.evenstep.net;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Stats;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A client whose {@link #close} waits for its transport to finish. The line's own close cannot wait, because a client
 * also calls that from inside {@link #update}.
 */
final class Flushing<G extends Game> implements Netplay<G> {
    private final Netplay<G> client;
    private final Runnable awaitEnd;

    Flushing(Netplay<G> client, Runnable awaitEnd) {
        this.client = client;
        this.awaitEnd = awaitEnd;
    }

    @Override
    public void close() {
        try {
            client.close();
        } finally {
            awaitEnd.run();
        }
    }

    @Override
    public void update() {
        client.update();
    }

    @Override
    public G game() {
        return client.game();
    }

    @Override
    public Setup setup() {
        return client.setup();
    }

    @Override
    public int tick() {
        return client.tick();
    }

    @Override
    public float alpha() {
        return client.alpha();
    }

    @Override
    public Phase phase() {
        return client.phase();
    }

    @Override
    public Optional<Lobby> lobby() {
        return client.lobby();
    }

    @Override
    public Optional<Lobby.Member> me() {
        return client.me();
    }

    @Override
    public List<Integer> seats() {
        return client.seats();
    }

    @Override
    public Duration countdown() {
        return client.countdown();
    }

    @Override
    public Duration waiting() {
        return client.waiting();
    }

    @Override
    public Optional<Ending> ending() {
        return client.ending();
    }

    @Override
    public Optional<Refusal> refusal() {
        return client.refusal();
    }

    @Override
    public Stats stats() {
        return client.stats();
    }

    @Override
    public void ready(boolean ready) {
        client.ready(ready);
    }

    @Override
    public void start() {
        client.start();
    }

    @Override
    public void rematch() {
        client.rematch();
    }

    @Override
    public void rules(Rules rules) {
        client.rules(rules);
    }

    @Override
    public void kick(int memberId) {
        client.kick(memberId);
    }

    @Override
    public void ownerSetup(Bytes bytes) {
        client.ownerSetup(bytes);
    }

    @Override
    public void seatSetup(Bytes bytes) {
        client.seatSetup(bytes);
    }
}
