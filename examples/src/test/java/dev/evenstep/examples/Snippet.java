package dev.evenstep.examples;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A block of Java on a page. A line that is only {@code // ...} stands for code that is left out, and divides it into
 * parts.
 */
record Snippet(int line, List<String> parts) {
    private static final Pattern BLOCK =
            Pattern.compile("(?ims)^[ \\t]*(```+|~~~+) *java\\b[^\\n]*\\n(.*?)(?:^[ \\t]*\\1|\\z)");
    private static final Pattern GAP = Pattern.compile("(?m)^\\s*// \\.\\.\\.\\s*$");
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)(//[^\\n]*|/\\*.*?\\*/)|\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|\\w+|\\S");

    static List<Snippet> on(String page) {
        return BLOCK.matcher(page)
                .results()
                .map(block -> new Snippet(
                        (int) page.substring(0, block.start(2)).lines().count(),
                        GAP.splitAsStream(block.group(2)).map(Snippet::tokens).toList()))
                .toList();
    }

    /** What the compiler sees, a token to a line. So code in a comment or in a string matches nothing. */
    static String tokens(String code) {
        return TOKEN.matcher(code)
                .results()
                .filter(token -> token.group(1) == null)
                .map(token -> token.group().lines().map(String::strip).collect(Collectors.joining(" ")) + "\n")
                .collect(Collectors.joining("", "\n", ""));
    }

    /** Whether these {@link #tokens} have every part, in order. */
    boolean isIn(String tokens) {
        int from = 0;
        for (String part : parts) {
            int at = tokens.indexOf(part, from);
            if (at < 0) {
                return false;
            }
            from = at + part.length() - 1;
        }
        return true;
    }
}
