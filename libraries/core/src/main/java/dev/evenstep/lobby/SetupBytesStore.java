package dev.evenstep.lobby;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.journal.JournalSection;
import dev.evenstep.journal.JournalWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.RunningMatch;
import dev.evenstep.protocol.Message.TransferKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Keeps the setup bytes of the match and of each player, and sees that every member has them all. {@link LobbyReplica} is the other end. */
public final class SetupBytesStore {
    private final List<Member> members;

    /** By the id of their member, or {@code Chunk.OF_MATCH}. */
    private final Map<Integer, Bytes> stored = new TreeMap<>();

    private final Map<Integer, Bytes> unjournaled = new TreeMap<>();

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
        unjournaled.put(key, bytes);
        stored.compute(key, (same, earlier) -> bytes.size() == 0 ? null : bytes);
        members.forEach(to -> ChunkedTransfer.send(to.stream(), TransferKind.SETUP, key, bytes));
        return true;
    }

    /** The others forget them when they see that it has left. */
    void forget(Member member) {
        stored.remove(member.id());
        unjournaled.remove(member.id());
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

    /** Gives a member that may have other bytes all of these, and takes the rest away. */
    void replaceAll(Member to) {
        keys().forEach(key -> ChunkedTransfer.send(to.stream(), TransferKind.SETUP, key, get(key)));
    }

    private IntStream keys() {
        return IntStream.concat(IntStream.of(Chunk.OF_MATCH), members.stream().mapToInt(Member::id));
    }

    /** Adds those that have changed to the journal, or with {@code whole} all of them. */
    public void writeTo(JournalWriter journal, boolean whole) {
        Map<Integer, Bytes> due = whole ? stored : unjournaled;
        if (!due.isEmpty()) {
            journal.add(JournalSection.Kind.SETUP_BYTES, io -> io.entries(due, Codec.BYTES));
            unjournaled.clear();
        }
    }

    void recover(Map<Integer, Bytes> journaled) {
        keys().filter(journaled::containsKey).forEach(key -> stored.put(key, requireNonNull(journaled.get(key))));
        stored.values().removeIf(bytes -> bytes.size() == 0);
    }
}
