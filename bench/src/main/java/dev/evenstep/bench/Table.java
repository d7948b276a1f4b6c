package dev.evenstep.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A Markdown table, and the ways that figures are written in one. */
final class Table {
    private final List<String> lines = new ArrayList<>();

    Table(String... headings) {
        row(headings);
        lines.add("|---".repeat(headings.length) + "|");
    }

    Table row(String... cells) {
        lines.add("| " + String.join(" | ", cells) + " |");
        return this;
    }

    /** Such as {@code 1,234.50}, in any locale. */
    static String number(double value, int decimals) {
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
