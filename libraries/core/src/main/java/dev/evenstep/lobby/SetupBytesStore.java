package dev.evenstep.lobby;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.RunningMatch;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Serializer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Keeps the setup bytes of the match and of each player, and sees that every member has them all. {@link LobbyReplica} is the other end. */
public final class SetupBytesStore {
    private final List<Member> members;

    /** By the id of their member, or {@code Chunk.OF_MATCH}. */
    private final Map<Integer, Bytes> stored = new TreeMap<>();

    SetupBytesStore(List<Member> members) {
        this.members = members;
    }

    public Bytes get(int key) {
        return stored.isEmpty() ? Bytes.EMPTY : stored.getOrDefault(key, Bytes.EMPTY);
    }

    /** Replaces the bytes of that key, here and at every member. Returns false if they are the same. */
    boolean put(int key, Bytes bytes) {
        if (bytes.equals(get(key))) {
            return false;
        }
        stored.compute(key, (same, earlier) -> bytes.size() == 0 ? null : bytes);
        members.forEach(to -> ChunkedTransfer.send(to.stream(), TransferKind.SETUP, key, bytes));
        return true;
    }

    /** The others forget them when they see that it has left. */
    void forget(Member member) {
        stored.remove(member.id());
    }

    void sendAll(Member to) {
        stored.forEach((key, bytes) -> ChunkedTransfer.send(to.stream(), TransferKind.SETUP, key, bytes));
    }

    /** Throws {@link BadRulesException} if the seats would have too much in all, were each member's to have {@code bytes}. */
    void checkTotal(ToLongFunction<Member> bytes) {
        if (members.stream().mapToLong(bytes).sum() > Limits.SEAT_SETUP_BYTES) {
            throw new BadRulesException("The seats' setup bytes would come to more than 16 MiB.");
        }
    }

    /** Tells a member that has just entered of a running match's setup. It sends only the bytes that the lobby no longer has. */
    public void sendRunningMatch(Setup running, Member to) {
        var sent = new LinkedHashMap<>(Map.of(RunningMatch.NONE, Bytes.EMPTY));
        sent.putAll(stored);
        var keys = new ArrayList<>(List.of(keyOf(running.ownerBytes(), sent, to)));
        running.players().forEach(player -> keys.add(keyOf(player.bytes(), sent, to)));
        List<String> names = running.players().stream().map(Setup.Player::name).toList();
        to.send(new RunningMatch(RoomLobby.withoutSecrets(running.rules()), names, keys));
    }

    /** The key under which {@code to} has been {@code sent} these bytes. It sends them if there is none. */
    private static int keyOf(Bytes bytes, Map<Integer, Bytes> sent, Member to) {
        for (Map.Entry<Integer, Bytes> known : sent.entrySet()) {
            if (known.getValue().equals(bytes)) {
                return known.getKey();
            }
        }
        int key = RunningMatch.NONE - sent.size();
        sent.put(key, bytes);
        ChunkedTransfer.send(to.stream(), TransferKind.MATCH, -key, bytes);
        return key;
    }

    void serialize(Serializer io) throws MalformedException {
        io.entries(stored, Codec.BYTES);
    }
}
