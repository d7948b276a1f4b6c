package dev.evenstep.session;

import dev.evenstep.Lobby;
import dev.evenstep.Setup;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Who is in a match, as one screen knows them.
 *
 * @param names one for each seat
 * @param own the seats of the people at this screen; empty for one who watches
 */
public record MatchPlayers(List<String> names, List<Integer> own) {
    /** The players that a match began with, for one who watches. */
    public static MatchPlayers of(Setup setup) {
        return new MatchPlayers(
                IntStream.range(0, setup.seats())
                        .mapToObj(seat -> {
                            String name = setup.players().get(seat).name();
                            return name.isEmpty() ? "Seat " + (seat + 1) : name;
                        })
                        .toList(),
                List.of());
    }

    /** Takes the names of those who hold the seats now. A seat that is free keeps its last name. */
    MatchPlayers with(Lobby lobby, List<Integer> seats) {
        List<String> now = lobby.players();
        return new MatchPlayers(
                IntStream.range(0, names.size())
                        .mapToObj(
                                seat -> seat < now.size() && !now.get(seat).isEmpty() ? now.get(seat) : names.get(seat))
                        .toList(),
                seats);
    }

    /** Whether the seat is that of the only person here, who can be called "you". */
    public boolean isYou(int seat) {
        return own.equals(List.of(seat));
    }

    public String victory(int seat) {
        return isYou(seat) ? "You win!" : names.get(seat) + " wins";
    }
}
