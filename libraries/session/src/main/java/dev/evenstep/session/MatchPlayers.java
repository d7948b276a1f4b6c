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
                            return name.isEmpty() ? Phrase.SEAT_NUMBER.text(seat + 1) : name;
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

    /** "You win!", or who else does. */
    public String victory(int seat) {
        return isYou(seat) ? Phrase.YOU_WIN.text() : Phrase.OTHER_WINS.text(names.get(seat));
    }

    /** The {@link #victory} of the seat with the highest score, or "A draw" if several have it. */
    public String victoryByScore(int... scores) {
        int highest = IntStream.of(scores).max().orElse(0);
        int[] leaders = IntStream.range(0, scores.length)
                .filter(seat -> scores[seat] == highest)
                .toArray();
        return leaders.length == 1 ? victory(leaders[0]) : Phrase.DRAW.text();
    }
}
