package dev.evenstep.testkit;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A line of a file that people write, in lower case and without its comment. */
record ScriptLine(String file, int number, String text) {
    /** A table's cell in quotes, inside which a quote is doubled. */
    static final Pattern QUOTED = Pattern.compile("(?<![^\\s,;|])\"[^\"]*+(?:\"\"[^\"]*+)*+\"");

    // A spreadsheet's error values, such as #N/A and #DIV/0!, are not comments.
    private static final String COMMENT = "(?i)#(?!n/a\\b|[a-z/0]+[!?]\\s*([,;\\t\"]|$)).*";

    // A # within a quoted cell is text, unless the cell begins with it: that is how a spreadsheet saves a comment.
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("(?!\"#)(" + QUOTED + ")|" + COMMENT);

    /** The lines that say something. */
    static List<ScriptLine> read(Path file) throws IOException {
        try {
            return of(file.toString(), Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new BadScript(file + " is not UTF-8 text. Save it as UTF-8.");
        }
    }

    static List<ScriptLine> of(String file, String content) {
        List<String> lines =
                content.replace("\uFEFF", "").replace('\u00A0', ' ').lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> new ScriptLine(
                        file,
                        i + 1,
                        QUOTED_OR_COMMENT.matcher(lines.get(i)).replaceAll("$1").toLowerCase(Locale.ROOT)))
                .filter(line -> !line.text.matches("[\\s,;\"]*"))
                .toList();
    }

    String about(String problem) {
        return file + ", line " + number + ": " + problem;
    }

    BadScript error(String problem) {
        return new BadScript(about(problem));
    }
}
