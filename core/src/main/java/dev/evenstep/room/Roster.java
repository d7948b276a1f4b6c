package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.LobbyState;
import dev.evenstep.wire.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The lobby as the room keeps it: members, seats, owner, rules, setup bytes and ready marks. It tells all of changes. */
final class Roster {
    private final List<Member> members = new ArrayList<>();
    private Rules rules;
    private Bytes ownerSetup = Bytes.EMPTY;
    private int version;

    Roster(Rules rules) {
        this.rules = rules;
    }

    /** In the order in which they came. */
    List<Member> members() {
        return members;
    }

    Rules rules() {
        return rules;
    }

    Optional<Member> member(int id) {
        return members.stream().filter(member -> member.id == id).findFirst();
    }

    /** The owner is whoever has been here longest. */
    Role roleOf(Member member) {
        return members.get(0) == member ? Role.OWNER : Role.PLAYER;
    }

    List<Integer> freeSeats() {
        return IntStream.range(0, rules.seats())
                .boxed()
                .filter(seat -> members.stream().noneMatch(member -> member.seats.contains(seat)))
                .toList();
    }

    void add(Member newcomer) {
        sendSetup(newcomer, Chunk.MATCH, ownerSetup);
        members.forEach(member -> sendSetup(newcomer, member.id, member.setup));
        members.add(newcomer);
        changed();
    }

    private static void sendSetup(Member to, int slot, Bytes bytes) {
        if (bytes.size() > 0) {
            Chunks.send(to.connection.line, slot, bytes);
        }
    }

    void remove(Member member) {
        members.remove(member);
        changed();
    }

    /** Throws {@link IllegalArgumentException} if the rules have too few seats for those who are here. */
    void rules(Rules next) {
        int taken = rules.seats() - freeSeats().size();
        if (next.seats() < taken) {
            throw new IllegalArgumentException(
                    taken + " seats are taken, and those rules have only " + next.seats() + ".");
        }
        rules = next;
        int seat = 0;
        for (Member member : members) {
            member.seats =
                    IntStream.range(seat, seat + member.seats.size()).boxed().toList();
            seat += member.seats.size();
        }
        changed();
    }

    /** The new version follows the bytes down each stream, so whoever is ready for it has them all. */
    void setup(Member from, boolean forMatch, Bytes bytes) {
        if (forMatch) {
            ownerSetup = bytes;
        } else {
            from.setup = bytes;
        }
        members.forEach(member -> Chunks.send(member.connection.line, forMatch ? Chunk.MATCH : from.id, bytes));
        changed();
    }

    void ready(Member member, int forVersion, boolean ready) {
        if (forVersion == version && ready != (member.readyFor == version)) {
            member.readyFor = ready ? version : -1;
            publish();
        }
    }

    boolean canStart(int forVersion) {
        return forVersion == version && lobby().canStart();
    }

    Setup setup(long seed) {
        var players = new Setup.Player[rules.seats()];
        members.forEach(member ->
                member.seats.forEach(seat -> players[seat] = new Setup.Player(member.nameOn(seat), member.setup)));
        return new Setup(rules, seed, ownerSetup, List.of(players));
    }

    void refreshPings() {
        if (members.stream().filter(Member::refreshPing).count() > 0) {
            publish();
        }
    }

    /** Makes a new version, which clears every ready mark. */
    void changed() {
        version++;
        publish();
    }

    void publish() {
        if (!members.isEmpty()) {
            broadcast(new LobbyState(lobby()));
        }
    }

    void broadcast(Message message) {
        byte[] encoded = Messages.encode(message);
        members.forEach(member -> member.connection.line.send(encoded));
    }

    // A mark counts only once datagrams are known to pass, so a match never starts with a seat that cannot play.
    private Lobby lobby() {
        var entries = members.stream()
                .map(member -> new Lobby.Member(
                        member.id,
                        member.name,
                        member.seats,
                        member.readyFor == version && member.link.hasPath(),
                        member.pingMillis));
        var players = new ArrayList<>(Collections.nCopies(rules.seats(), ""));
        members.forEach(member -> member.seats.forEach(seat -> players.set(seat, member.nameOn(seat))));
        return new Lobby(version, members.get(0).id, rules, entries.toList(), players);
    }
}
