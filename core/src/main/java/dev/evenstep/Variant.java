package dev.evenstep;

/** One of a game's named rules, and how many seats it takes. */
public record Variant(String name, int minSeats, int maxSeats) {
    public Variant {
        GameInfo.checkName("A rule's name", name);
        Limits.check("The most seats", maxSeats, 1, Limits.SEATS);
        Limits.check("The fewest seats", minSeats, 1, maxSeats);
    }
}
