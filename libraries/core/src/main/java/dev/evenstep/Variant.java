package dev.evenstep;

import java.util.List;

/**
 * One of a game's named rules, and how many seats it takes.
 *
 * @param maxSeats over {@link Limits#LOG_SEATS} only in the modes that have views
 * @param modes those of the game's modes that this rule allows, the default first; empty for all of them
 */
public record Variant(String name, int minSeats, int maxSeats, List<Mode> modes) {
    /** Throws an {@link IllegalArgumentException} that names what is out of range. */
    public Variant {
        GameInfo.checkName("A rule's name", name);
        Limits.check("The most seats", maxSeats, 1, Limits.SEATS);
        Limits.check("The fewest seats", minSeats, 1, maxSeats);
        modes = List.copyOf(modes);
    }

    /** A rule that allows all of the game's modes. */
    public Variant(String name, int minSeats, int maxSeats) {
        this(name, minSeats, maxSeats, List.of());
    }
}
