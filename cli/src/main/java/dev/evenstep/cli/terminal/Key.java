package dev.evenstep.cli.terminal;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jline.terminal.KeyEvent;
import org.jline.terminal.KeyParser;

/**
 * Something that happened to a key.
 *
 * @param name its character in lower case, or a word such as {@code left}, {@code enter} or {@code ctrl+c}
 * @param text what it types, if anything
 */
record Key(String name, String text, Motion motion) {
    /** Most terminals report only taps, of which a held key gives many. */
    enum Motion {
        TAP,
        PRESS,
        REPEAT,
        RELEASE
    }

    private static final Pattern SEQUENCE = Pattern.compile("\u001b\\[[0-?]*[ -/]*[@-~]|\u001bO.|.", Pattern.DOTALL);

    /** The keys in what a terminal sent. {@code releases} says whether that terminal reports them. */
    static List<Key> parse(String input, boolean releases) {
        return SEQUENCE.matcher(input)
                .results()
                .map(match -> parseOne(match.group(), releases))
                .toList();
    }

    private static Key parseOne(String sequence, boolean releases) {
        // A terminal in application mode sends its arrows with O in place of the bracket.
        KeyEvent event = KeyParser.parse(sequence.replaceFirst("^\u001bO(?=[A-DHF])", "\u001b["));
        Motion motion = !releases
                ? Motion.TAP
                : switch (event.getEventType()) {
                    case Press -> Motion.PRESS;
                    case Repeat -> Motion.REPEAT;
                    case Release -> Motion.RELEASE;
                };
        boolean control = event.hasModifier(KeyEvent.Modifier.Control);
        String name = switch (event.getType()) {
            case Character -> (control ? "ctrl+" : "") + event.getCharacter();
            case Arrow -> event.getArrow().name();
            case Special -> event.getSpecial().name();
            default -> "";
        };
        String text = control
                ? ""
                : sequence.startsWith("\u001b") ? Objects.requireNonNullElse(event.getAssociatedText(), "") : sequence;
        return new Key(name.toLowerCase(Locale.ROOT), text.replaceAll("\\p{Cc}", ""), motion);
    }

    /** Whether it is one of {@code names}, going down. */
    boolean is(String... names) {
        return (motion == Motion.TAP || motion == Motion.PRESS)
                && List.of(names).contains(name);
    }
}
