package dev.evenstep;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Who is in a room and what they will play.
 *
 * @param version rises with every change that clears the ready marks
 * @param owner the id of the member who may change the rules, kick and start
 * @param players the name on each seat; empty if it is free
 */
public record Lobby(int version, int owner, Rules rules, List<Member> members, List<String> players) {
    /**
     * One client in the room.
     *
     * @param pingMillis its round trip to the room
     */
    public record Member(int id, String name, List<Integer> seats, boolean ready, int pingMillis) {
        public Member {
            seats = List.copyOf(seats);
        }
    }

    public Lobby {
        members = List.copyOf(members);
        players = List.copyOf(players);
        Limits.check("The number of names", players.size(), rules.seats(), rules.seats());
    }

    public Optional<Member> member(int id) {
        return members.stream().filter(member -> member.id() == id).findFirst();
    }

    public Optional<Member> holderOf(int seat) {
        return members.stream().filter(member -> member.seats().contains(seat)).findFirst();
    }

    /** Whether every seat is taken by a member who is ready. */
    public boolean canStart() {
        return IntStream.range(0, rules.seats())
                .allMatch(seat -> holderOf(seat).filter(Member::ready).isPresent());
    }
}
