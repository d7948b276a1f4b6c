package dev.evenstep.session;

import java.util.List;

/** A table of places, the best first. Some may be left out. */
public record Ranking(List<Row> rows) {
    public static final Ranking NONE = new Ranking(List.of());

    /** One place. It is {@code own} if a person at this screen took it. */
    public record Row(int place, String name, String score, boolean own) {}
}
