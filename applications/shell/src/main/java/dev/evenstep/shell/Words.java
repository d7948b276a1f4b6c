package dev.evenstep.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a line into words as a POSIX shell does, with quotes, backslashes, comments, variables and {@code ~}. */
final class Words {
    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}|([A-Za-z_]\\w*)");

    private final String line;
    private final Map<String, String> variables;
    private int at;

    private Words(String line, Map<String, String> variables) {
        this.line = line;
        this.variables = variables;
    }

    /** A variable's value is never split. Throws an {@link IllegalArgumentException} if the line makes no sense. */
    static List<String> of(String line, Map<String, String> variables) {
        return new Words(line, variables).all();
    }

    private List<String> all() {
        List<String> words = new ArrayList<>();
        while (at < line.length() && line.charAt(at) != '#') {
            if (endsWord(at)) {
                at++;
            } else {
                words.add(word());
            }
        }
        return words;
    }

    private String word() {
        var word = new StringBuilder();
        if (line.startsWith("~/", at) || (line.charAt(at) == '~' && endsWord(at + 1))) {
            word.append(variables.getOrDefault("HOME", System.getProperty("user.home")));
            at++;
        }
        while (!endsWord(at)) {
            char c = line.charAt(at++);
            switch (c) {
                case '\'', '"' -> word.append(quoted(c));
                case '\\' -> word.append(at < line.length() ? line.charAt(at++) : c);
                case '$' -> word.append(variable());
                case '|', '<', '>', ';', '&' ->
                    throw new IllegalArgumentException(
                            "This shell has no '" + c + "'. Quote it, or give the line to sh -c '...'.");
                default -> word.append(c);
            }
        }
        return word.toString();
    }

    private String quoted(char quote) {
        var text = new StringBuilder();
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == quote) {
                return text.toString();
            } else if (quote == '"' && c == '$') {
                text.append(variable());
            } else if (quote == '"' && c == '\\' && at < line.length() && "\"\\$".indexOf(line.charAt(at)) >= 0) {
                text.append(line.charAt(at++));
            } else {
                text.append(c);
            }
        }
        throw new IllegalArgumentException("A closing " + quote + " is missing.");
    }

    private String variable() {
        Matcher name = VARIABLE.matcher(line).region(at, line.length());
        if (!name.lookingAt()) {
            return "$";
        }
        at = name.end();
        return variables.getOrDefault(Objects.requireNonNullElse(name.group(1), name.group(2)), "");
    }

    private boolean endsWord(int index) {
        return index == line.length()
                || Character.isSpaceChar(line.charAt(index))
                || Character.isWhitespace(line.charAt(index));
    }
}
