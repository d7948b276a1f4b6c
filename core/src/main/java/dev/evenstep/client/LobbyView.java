package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A member's copy of the lobby and of everyone's setup bytes, from which it works out a match's setup. */
final class LobbyView {
    private final GameInfo game;
    private final Chunks chunks = new Chunks();
    private final Map<Integer, Bytes> setups = new HashMap<>();
    private @Nullable Lobby lobby;
    private @Nullable Bytes runningMatch;

    LobbyView(GameInfo game) {
        this.game = game;
    }

    Optional<Lobby> lobby() {
        return Optional.ofNullable(lobby);
    }

    void update(Lobby next) throws Malformed {
        check(next.rules());
        lobby = next;
        setups.entrySet()
                .removeIf(entry -> entry.getValue().size() == 0
                        || (entry.getKey() != Chunk.OF_MATCH
                                && next.member(entry.getKey()).isEmpty()));
    }

    void add(Chunk chunk) throws Malformed {
        Bytes whole = chunks.add(chunk).orElse(null);
        if (chunk.cargo() == Cargo.MATCH) {
            runningMatch = whole;
        } else if (whole != null) {
            setups.put(chunk.key(), whole);
            if (setups.size() > Limits.SEATS + 1
                    || setups.values().stream().mapToLong(Bytes::size).sum()
                            > Limits.SEAT_SETUP_BYTES + Limits.SETUP_BYTES) {
                throw new Malformed("more setup bytes than a room allows");
            }
        }
    }

    /** The setup of the match that {@code begin} announces. One that is running may be older than the lobby. */
    Setup setup(Begin begin) throws Malformed {
        Bytes sent = runningMatch;
        runningMatch = null;
        if (lobby == null || (begin.run() == 0) != (sent != null)) {
            throw new Malformed("a match without its setup");
        } else if (sent != null) {
            Setup setup = Reader.whole(sent.toArray(), Values::setup);
            check(setup.rules());
            return setup;
        }
        var players = new ArrayList<Setup.Player>();
        for (int seat = 0; seat < lobby.rules().seats(); seat++) {
            Bytes bytes =
                    lobby.holderOf(seat).map(member -> setups.get(member.id())).orElse(Bytes.EMPTY);
            players.add(new Setup.Player(lobby.players().get(seat), bytes));
        }
        return new Setup(lobby.rules(), begin.seed(), setups.getOrDefault(Chunk.OF_MATCH, Bytes.EMPTY), players);
    }

    private void check(Rules rules) throws Malformed {
        try {
            game.check(rules);
        } catch (IllegalArgumentException e) {
            throw new Malformed("rules that this game cannot play");
        }
    }
}
