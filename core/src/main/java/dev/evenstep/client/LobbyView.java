package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Setup;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Chunk;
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

    LobbyView(GameInfo game) {
        this.game = game;
    }

    Optional<Lobby> lobby() {
        return Optional.ofNullable(lobby);
    }

    void update(Lobby next) throws Malformed {
        try {
            game.check(next.rules());
        } catch (IllegalArgumentException e) {
            throw new Malformed("rules that this game cannot play");
        }
        lobby = next;
        setups.keySet()
                .removeIf(slot -> slot != Chunk.MATCH && next.member(slot).isEmpty());
    }

    void add(Chunk chunk) throws Malformed {
        chunks.add(chunk).ifPresent(bytes -> setups.put(chunk.slot(), bytes));
        if (setups.size() > Limits.SEATS + 1) {
            throw new Malformed("more setup bytes than there are seats");
        }
    }

    Setup setup(long seed) throws Malformed {
        if (lobby == null) {
            throw new Malformed("a match before the lobby");
        }
        var players = new ArrayList<Setup.Player>();
        for (int seat = 0; seat < lobby.rules().seats(); seat++) {
            Lobby.Member member = lobby.holderOf(seat).orElseThrow(() -> new Malformed("a match with a free seat"));
            players.add(new Setup.Player(lobby.players().get(seat), setups.getOrDefault(member.id(), Bytes.EMPTY)));
        }
        return new Setup(lobby.rules(), seed, setups.getOrDefault(Chunk.MATCH, Bytes.EMPTY), players);
    }
}
