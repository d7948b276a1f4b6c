package dev.evenstep.lobby;

import dev.evenstep.Rules;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out who has which seats. */
public final class SeatAllocator {
    private final List<Member> members;

    /** Seats that nobody may take until the match ends. */
    private final Set<Integer> closed = new HashSet<>();

    SeatAllocator(List<Member> members) {
        this.members = members;
    }

    public List<Integer> free(Rules rules) {
        var free =
                new ArrayList<>(IntStream.range(0, rules.memberSeats()).boxed().toList());
        free.removeAll(closed);
        members.forEach(member -> free.removeAll(member.seats()));
        return free;
    }

    public int taken() {
        return members.stream().mapToInt(member -> member.seats().size()).sum();
    }

    public void close(List<Integer> seats) {
        closed.addAll(seats);
    }

    public void openAll() {
        closed.clear();
    }

    /** Moves whoever has a seat that {@code rules} lack to a free one. There must be enough. */
    void fitInto(Rules rules) {
        for (Member member : members) {
            Iterator<Integer> free = free(rules).iterator();
            member.setSeats(member.seats().stream()
                    .map(seat -> seat < rules.memberSeats() ? seat : free.next())
                    .toList());
        }
    }

    /** Everyone's seats, were {@code member} given these. Whoever loses one gets one that the member has left, while there are any. */
    Map<Member, List<Integer>> afterAssigning(Member member, List<Integer> seats) {
        var vacated = new ArrayDeque<>(member.seats());
        vacated.removeAll(seats);
        var result = new HashMap<Member, List<Integer>>();
        for (Member other : members) {
            var kept = new ArrayList<Integer>();
            for (int seat : other.seats()) {
                if (!seats.contains(seat)) {
                    kept.add(seat);
                } else if (other != member && !vacated.isEmpty()) {
                    kept.add(vacated.remove());
                }
            }
            result.put(other, other == member ? seats : List.copyOf(kept));
        }
        return result;
    }

    void serialize(Serializer io) throws MalformedException {
        io.elements(closed, Codec.VARINT);
    }
}
