package dev.evenstep.testkit;

import dev.evenstep.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A file of numbers under a header, with commas, semicolons or tabs between them. Columns are found by name. */
final class Table {
    /** One line, with the cells of the columns that were asked for. */
    record Row(ScriptLine line, List<String> names, List<String> cells) {
        boolean isEmpty(int column) {
            return cells.get(column).isEmpty();
        }

        double number(int column, long max) throws BadScript {
            String cell = cells.get(column);
            if (!cell.matches("\\+?(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?") || Double.parseDouble(cell) > max) {
                throw line.error(names.get(column) + " must be a number from 0 to " + max + ", not '"
                        + Text.clean(cell, 30) + "'.");
            }
            return Double.parseDouble(cell);
        }

        int whole(int column, int max) throws BadScript {
            double number = number(column, max);
            if (number != Math.rint(number)) {
                throw line.error(names.get(column) + " must be a whole number, not " + cells.get(column) + ".");
            }
            return (int) number;
        }
    }

    private Table() {}

    static List<Row> read(Path file, String... columns) throws IOException {
        List<String> names = List.of(columns);
        List<ScriptLine> lines = ScriptLine.read(file);
        if (lines.size() < 2) {
            throw new BadScript(file + " needs a header (" + String.join(", ", names) + ") and at least one row.");
        }
        List<String> header = split(lines.get(0));
        if (!header.containsAll(names)) {
            throw lines.get(0).error("the header must name the columns " + String.join(", ", names) + ".");
        }
        var rows = new ArrayList<Row>();
        for (ScriptLine line : lines.subList(1, lines.size())) {
            List<String> cells = split(line);
            if (cells.size() != header.size()) {
                throw line.error("there are " + cells.size() + " values under " + header.size()
                        + " headings. Write numbers with a decimal point and no thousands separator.");
            }
            rows.add(new Row(
                    line,
                    names,
                    names.stream().map(name -> cells.get(header.indexOf(name))).toList()));
        }
        return rows;
    }

    private static List<String> split(ScriptLine line) {
        return Arrays.stream(line.text().split("[,;\t]", -1))
                .map(cell -> cell.replace("\"", "").strip())
                .toList();
    }
}
