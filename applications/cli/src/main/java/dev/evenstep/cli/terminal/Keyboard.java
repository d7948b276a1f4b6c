package dev.evenstep.cli.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.terminal.KeyEvent;
import org.jline.terminal.KeyParser;

/** Cuts what a terminal sends into keys. */
final class Keyboard {
    private static final Pattern SEQUENCE = Pattern.compile("\u001b\\[[0-?]*[ -/]*[@-~]|\u001bO.|.", Pattern.DOTALL);
    private static final Pattern UNFINISHED = Pattern.compile("\u001b(\\[[0-?]*|O)?$");

    private String unfinished = "";
    private boolean releases;

    /** Whether the text ends with the start of an escape sequence, or with the Escape key. */
    static boolean endsMidSequence(CharSequence text) {
        return UNFINISHED.matcher(text).find();
    }

    /** Call it every frame. The start of a sequence waits one frame for its rest; if none comes, it was Escape. */
    List<Key> read(String fresh) {
        String input = unfinished + fresh;
        Matcher tail = UNFINISHED.matcher(input);
        unfinished = !fresh.isEmpty() && tail.find() ? tail.group() : "";
        var keys = new ArrayList<Key>();
        for (Matcher next = SEQUENCE.matcher(input).region(0, input.length() - unfinished.length()); next.find(); ) {
            if (next.group().matches("\u001b\\[\\?\\d{1,3}u")) {
                // The terminal's answer about the kitty protocol, in which 2 stands for releases.
                releases = (Integer.parseInt(next.group().replaceAll("\\D", "")) & 2) != 0;
            } else {
                keys.add(parse(next.group()));
            }
        }
        return keys;
    }

    private Key parse(String sequence) {
        // A terminal in application mode sends its arrows with O in place of the bracket, and some number Home and End.
        KeyEvent event = KeyParser.parse(sequence.replaceFirst("^\u001bO(?=[A-DHF])", "\u001b[")
                .replaceFirst("\\[[17]~", "[H")
                .replaceFirst("\\[[48]~", "[F"));
        Key.Motion motion = !releases
                ? Key.Motion.TAP
                : switch (event.getEventType()) {
                    case Press -> Key.Motion.PRESS;
                    case Repeat -> Key.Motion.REPEAT;
                    case Release -> Key.Motion.RELEASE;
                };
        boolean control = event.hasModifier(KeyEvent.Modifier.Control);
        // On a layout without Latin letters, a key is known by its place.
        boolean foreign = event.getKeyCode() > 127 && event.getBaseLayoutKeyCode() > 0;
        String name = switch (event.getType()) {
            case Character ->
                (control ? "ctrl+" : "") + (foreign ? (char) event.getBaseLayoutKeyCode() : event.getCharacter());
            case Arrow -> event.getArrow().name();
            case Special -> event.getSpecial().name();
            default -> "";
        };
        String text = control
                ? ""
                : sequence.startsWith("\u001b") ? Objects.requireNonNullElse(event.getAssociatedText(), "") : sequence;
        return new Key(name.toLowerCase(Locale.ROOT), text.replaceAll("\\p{Cc}", ""), motion);
    }
}
