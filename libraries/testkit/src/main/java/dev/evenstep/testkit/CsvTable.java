package dev.evenstep.testkit;

import dev.evenstep.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file of numbers under a header, as a spreadsheet in any locale saves it. The header is the first line that names
 * every wanted column, and it shows which separator the file uses. Lines above it are titles, or Excel's {@code sep=}.
 */
final class CsvTable {
    private static final String ANY_SEPARATOR = ",;\t";

    /** Where commas do not separate the headings, a comma in a row is part of a number. */
    private static final String NOT_COMMA = ";\t";

    private static final Pattern DECLARED_SEPARATOR = Pattern.compile("\\s*\"?sep=(.)[\\s,;\"]*");
    private static final Pattern NUMBER = Pattern.compile("\\+?(\\d+[.,]?\\d*|[.,]\\d+)(e[+-]?\\d+)?");

    /** Such as 1,250 or 1.250: a fraction in one locale, and over a thousand in another. */
    private static final Pattern AMBIGUOUS = Pattern.compile("\\+?[1-9]\\d{0,2}([.,])\\d{3}");

    /** One line, with the cells of the columns that were asked for. */
    record Row(ScriptLine line, List<String> names, List<String> cells) {
        /** R and NumPy write a missing value as NA and NaN. */
        boolean isEmpty(int column) {
            return cells.get(column).matches("|na|nan");
        }

        double number(int column, long max) throws BadScript {
            String cell = cells.get(column);
            if (!NUMBER.matcher(cell).matches() || parse(cell) > max) {
                throw line.error(names.get(column) + " must be a number from 0 to " + max
                        + ", with no unit and no thousands separator, not '" + Text.clean(cell, 30) + "'.");
            }
            return parse(cell);
        }

        int whole(int column, int max) throws BadScript {
            double number = number(column, max);
            if (number != Math.rint(number)
                    || AMBIGUOUS.matcher(cells.get(column)).matches()) {
                throw line.error(names.get(column) + " must be a whole number with no thousands separator, not "
                        + cells.get(column) + ".");
            }
            return (int) number;
        }

        private static double parse(String cell) {
            return Double.parseDouble(cell.replace(',', '.'));
        }
    }

    private record Header(ScriptLine line, String separators, List<String> headings) {}

    private CsvTable() {}

    static List<Row> read(Path file, String... columns) throws IOException {
        List<String> names = List.of(columns);
        List<ScriptLine> lines = ScriptLine.read(file);
        String incomplete = file + " needs a header (" + String.join(", ", names) + ") and at least one row.";
        if (lines.isEmpty()) {
            throw new BadScript(incomplete);
        }
        Header header = findHeader(lines, names);
        var rows = new ArrayList<Row>();
        for (ScriptLine line : lines.subList(lines.indexOf(header.line()) + 1, lines.size())) {
            List<String> cells = split(line, header.separators());
            if (cells.size() != header.headings().size()) {
                throw line.error("there are " + cells.size() + " values under "
                        + header.headings().size() + " headings. Use the header's separator, and where that is a"
                        + " comma, write numbers with a decimal point and no thousands separator.");
            }
            rows.add(new Row(
                    line,
                    names,
                    names.stream()
                            .map(name -> cells.get(header.headings().indexOf(name)))
                            .toList()));
        }
        if (rows.isEmpty()) {
            throw new BadScript(incomplete);
        }
        refuseThousandsSeparators(rows, decimalMarks(rows, header));
        return rows;
    }

    /** If no line names every column, it blames the first of those that name the most. */
    private static Header findHeader(List<ScriptLine> lines, List<String> names) throws BadScript {
        Matcher declared = DECLARED_SEPARATOR.matcher(lines.get(0).text());
        List<String> candidates = declared.matches()
                ? List.of(declared.group(1), NOT_COMMA, ANY_SEPARATOR)
                : List.of(NOT_COMMA, ANY_SEPARATOR);
        ScriptLine closest = lines.get(0);
        List<String> minMissing = names;
        for (ScriptLine line : lines) {
            for (String separators : candidates) {
                List<String> headings = split(line, separators).stream()
                        .map(CsvTable::columnName)
                        .toList();
                List<String> missing =
                        names.stream().filter(name -> !headings.contains(name)).toList();
                if (missing.isEmpty()) {
                    return new Header(line, separators, headings);
                } else if (missing.size() < minMissing.size()) {
                    closest = line;
                    minMissing = missing;
                }
            }
        }
        throw closest.error("there is no column " + minMissing.get(0) + ". The header must name the columns "
                + String.join(", ", names) + ", with commas, semicolons or tabs between them.");
    }

    /** Makes {@code time_ms} of {@code time (ms)} or {@code time ms}. */
    private static String columnName(String heading) {
        return heading.replaceAll("[()\\[\\]]", " ").strip().replaceAll("\\s+", "_");
    }

    private static List<String> split(ScriptLine line, String separators) {
        // A spreadsheet that has loaded each line into one cell saves it in one pair of quotes.
        String text =
                ScriptLine.QUOTED.matcher(line.text()).matches() ? line.text().replace("\"", "") : line.text();
        Matcher quoted = ScriptLine.QUOTED.matcher(text).useTransparentBounds(true);
        var cells = new ArrayList<String>();
        int start = 0;
        int at = 0;
        while (at <= text.length()) {
            if (at == text.length() || separators.indexOf(text.charAt(at)) >= 0) {
                cells.add(text.substring(start, at).replace("\"", "").strip());
                start = ++at;
            } else if (text.charAt(at) == '"'
                    && quoted.region(at, text.length()).lookingAt()) {
                at = quoted.end();
            } else {
                at++;
            }
        }
        return cells;
    }

    /**
     * The marks that this file uses for fractions. A number that has only one reading shows one, and so does a column
     * with the same mark in every number. Failing that, semicolons between the columns imply a decimal comma.
     */
    private static Set<String> decimalMarks(List<Row> rows, Header header) {
        var marks = new HashSet<String>();
        for (int column = 0; column < rows.get(0).cells().size(); column++) {
            List<String> numbers = numbers(rows, column);
            for (String mark : List.of(".", ",")) {
                List<String> marked =
                        numbers.stream().filter(cell -> cell.contains(mark)).toList();
                if ((!marked.isEmpty() && marked.size() == numbers.size())
                        || marked.stream().anyMatch(AMBIGUOUS.asMatchPredicate().negate())) {
                    marks.add(mark);
                }
            }
        }
        return marks.isEmpty() ? Set.of(header.line().text().contains(";") ? "," : ".") : marks;
    }

    private static List<String> numbers(List<Row> rows, int column) {
        return rows.stream()
                .map(row -> row.cells().get(column))
                .filter(NUMBER.asMatchPredicate())
                .toList();
    }

    private static void refuseThousandsSeparators(List<Row> rows, Set<String> decimalMarks) throws BadScript {
        for (Row row : rows) {
            for (int column = 0; column < row.cells().size(); column++) {
                Matcher cell = AMBIGUOUS.matcher(row.cells().get(column));
                if (cell.matches() && !decimalMarks.contains(cell.group(1))) {
                    throw row.line()
                            .error(
                                    row.names().get(column) + " is '" + cell.group() + "', in which '" + cell.group(1)
                                            + "' may be a thousands separator. Leave it out if so, or else add a 0 at the end.");
                }
            }
        }
    }
}
