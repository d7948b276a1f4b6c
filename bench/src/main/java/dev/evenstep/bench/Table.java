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

    /** A target and whether the figure, before rounding, meets it: {@code ≤ 2,500: met}. */
    static String atMost(double figure, double target, int decimals) {
        return verdict("≤ " + number(target, decimals), figure <= target);
    }

    static String under(double figure, double target, int decimals) {
        return verdict("< " + number(target, decimals), figure < target);
    }

    static String atLeast(double figure, double target, int decimals) {
        return verdict("≥ " + number(target, decimals), figure >= target);
    }

    static String verdict(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
