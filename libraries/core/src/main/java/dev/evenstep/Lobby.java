package dev.evenstep;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Who is in a room and what they will play.
 *
 * @param version rises with every change that clears the ready marks
 * @param owner the id of the member who may change the rules, kick and start. While that member is silent, this is the
 *     id of a stand-in, which may only start
 * @param players the name on each seat; empty if it is free
 */
public record Lobby(int version, int owner, Rules rules, Access access, List<Member> members, List<String> players) {
    /** Who may come in. */
    public enum Access {
        /** Whoever has the code. */
        PRIVATE,
        /** Anyone: a server shows the room to those who browse. */
        LISTED,
        /** Nobody new, even with the code. Members can still come back. */
        LOCKED
    }

    /**
     * One client in the room.
     *
     * @param identity who the server has verified it to be, from its ticket; empty without one
     * @param seats empty for a spectator
     * @param online false while the room is not hearing from it
     * @param pingMillis its round trip to the room
     */
    public record Member(
            int id, String name, String identity, List<Integer> seats, boolean ready, boolean online, int pingMillis) {
        /** Copies {@code seats}. */
        public Member {
            seats = List.copyOf(seats);
        }

        /** Whether it has no seat. */
        public boolean isSpectator() {
            return seats.isEmpty();
        }
    }

    /** Throws an {@link IllegalArgumentException} if the members or names do not fit the rules' seats. */
    public Lobby {
        members = List.copyOf(members);
        players = List.copyOf(players);
        members.forEach(member -> member.seats().forEach(seat -> Limits.check("A seat", seat, 0, rules.seats() - 1)));
        Limits.check("The number of names", players.size(), rules.seats(), rules.seats());
    }

    /** The member with that id. */
    public Optional<Member> member(int id) {
        return members.stream().filter(member -> member.id() == id).findFirst();
    }

    /** Who plays a seat; empty if it is free, or a bot's of the authority. */
    public Optional<Member> holderOf(int seat) {
        return members.stream().filter(member -> member.seats().contains(seat)).findFirst();
    }

    /** Whether no seat is free. */
    public boolean isFull() {
        return IntStream.range(0, rules.memberSeats())
                .allMatch(seat -> holderOf(seat).isPresent());
    }

    /** Whether everyone who has a seat is ready. */
    public boolean allReady() {
        return members.stream().allMatch(member -> member.isSpectator() || member.ready());
    }

    /** Whether every seat is taken, by a bot of the authority or by a member who is ready. */
    public boolean canStart() {
        return isFull() && allReady();
    }
}
