package dev.evenstep.lobby;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.RunningMatch;
import dev.evenstep.protocol.Message.TransferKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A member's copy of the lobby and of everyone's setup bytes, from which it works out a match's setup. */
public final class LobbyReplica {
    private final GameInfo game;
    private final ChunkedTransfer chunks = new ChunkedTransfer();
    private final Map<Integer, Bytes> setups = new HashMap<>();
    private @Nullable Lobby lobby;

    /** The setup bytes of a running match that the lobby no longer has, by the keys that {@link RunningMatch} names them with. */
    private final Map<Integer, Bytes> matchSetups = new HashMap<>();

    private @Nullable RunningMatch runningMatch;

    LobbyReplica(GameInfo game) {
        this.game = game;
    }

    Optional<Lobby> lobby() {
        return Optional.ofNullable(lobby);
    }

    /** For a message that the room may send only after a lobby. */
    public Lobby require() throws MalformedException {
        return lobby().orElseThrow(() -> new MalformedException("a message before any lobby"));
    }

    void update(Lobby next) throws MalformedException {
        lobby = new Lobby(
                next.version(), next.owner(), check(next.rules()), next.access(), next.members(), next.players());
        setups.values().removeIf(bytes -> bytes.size() == 0);
        setups.keySet()
                .removeIf(key -> key != Chunk.OF_MATCH && next.member(key).isEmpty());
    }

    /** Takes setup bytes, or the setup of a running match. Returns false for any other message. */
    public boolean receive(Message message) throws MalformedException {
        if (message instanceof RunningMatch match) {
            check(match.rules());
            runningMatch = match;
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.SETUP) {
            keep(setups, chunk.key(), chunks.add(chunk));
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.MATCH) {
            keep(matchSetups, -chunk.key(), chunks.add(chunk));
        } else {
            return false;
        }
        return true;
    }

    private static void keep(Map<Integer, Bytes> kept, int key, Optional<Bytes> whole) throws MalformedException {
        whole.ifPresent(bytes -> kept.put(key, bytes));
        if (kept.size() > Limits.SEATS + 1
                || kept.values().stream().mapToLong(Bytes::size).sum() > Limits.SEAT_SETUP_BYTES + Limits.SETUP_BYTES) {
            throw new MalformedException("more setup bytes than a room allows");
        }
    }

    /** The setup bytes that the room has under that key. */
    Bytes setupBytes(int key) {
        return setups.getOrDefault(key, Bytes.EMPTY);
    }

    /** The setup of the match that {@code begin} announces. One that is running may be older than the lobby. */
    public Setup setup(Begin begin) throws MalformedException {
        RunningMatch sent = runningMatch;
        runningMatch = null;
        if (lobby == null || (begin.run() == Begin.NO_RUN) != (sent != null)) {
            throw new MalformedException("a match without its setup");
        }
        return sent == null ? setup(lobby, begin.seed()) : setup(sent, begin.seed());
    }

    /** The setup of a match that started now, without its seed. */
    public Optional<Setup> nextSetup() {
        return lobby().map(current -> setup(current, 0));
    }

    private Setup setup(Lobby lobby, long seed) {
        var players = new ArrayList<Setup.Player>();
        for (int seat = 0; seat < lobby.rules().seats(); seat++) {
            Bytes bytes =
                    lobby.holderOf(seat).map(member -> setups.get(member.id())).orElse(Bytes.EMPTY);
            players.add(new Setup.Player(lobby.players().get(seat), bytes));
        }
        return new Setup(lobby.rules(), seed, setups.getOrDefault(Chunk.OF_MATCH, Bytes.EMPTY), players);
    }

    private Setup setup(RunningMatch match, long seed) throws MalformedException {
        var players = new ArrayList<Setup.Player>();
        for (int seat = 0; seat < match.rules().seats(); seat++) {
            players.add(new Setup.Player(
                    match.names().get(seat), named(match.setupKeys().get(1 + seat))));
        }
        var setup = new Setup(match.rules(), seed, named(match.setupKeys().get(0)), players);
        matchSetups.clear();
        return setup;
    }

    private Bytes named(int key) throws MalformedException {
        Bytes bytes = key == RunningMatch.NONE ? Bytes.EMPTY : (key < 0 ? matchSetups : setups).get(key);
        if (bytes == null) {
            throw new MalformedException("a match without its setup bytes");
        }
        return bytes;
    }

    private Rules check(Rules rules) throws MalformedException {
        try {
            return game.check(rules);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("rules that this game cannot play");
        }
    }
}
