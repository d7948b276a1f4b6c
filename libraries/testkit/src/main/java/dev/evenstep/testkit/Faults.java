package dev.evenstep.testkit;

import dev.evenstep.Text;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A script of faults, one to a line. Datagrams are counted from 1, starting with the first match's first input, over
 * all links or, after {@code from} or {@code to}, over one direction of one seat's link.
 *
 * <pre>
 * drop send 5
 * drop sends 1-64 from seat 1
 * hold send 10 until send 20 to seat 1
 * duplicate send 7
 * corrupt send 9
 * outage at 10s for 500ms
 * </pre>
 */
public final class Faults {
    /** A script without faults. */
    public static final Faults NONE = new Faults(List.of());

    private static final String NUMBER = "(\\d{1,15})";
    private static final String TIME = "(\\d{1,6}(?:\\.\\d+)?) ?(ms|s)";
    private static final Pattern SCOPE = Pattern.compile("(.*?)(?: (from|to) seat (\\d{1,2}))?");
    private static final Pattern RANGE =
            Pattern.compile("(drop|duplicate|corrupt) sends? " + NUMBER + "(?: ?(?:-|to) ?" + NUMBER + ")?");
    private static final Pattern HOLD = Pattern.compile("hold send " + NUMBER + " until send " + NUMBER);
    private static final Pattern OUTAGE = Pattern.compile("outage at " + TIME + " for " + TIME);

    enum Action {
        DROP,
        DUPLICATE,
        CORRUPT,
        HOLD,
        OUTAGE
    }

    /** One line. {@code first} and {@code last} number sends, or for an outage are nanoseconds since tick 0. */
    record Fault(Action action, long first, long last, Scope scope, ScriptLine line) {}

    /** The datagrams that a line counts. */
    record Scope(int seat, Direction direction) {
        static final Scope ALL = new Scope(-1, Direction.BOTH);

        boolean covers(List<Integer> seats, Direction way) {
            return seat < 0 || (seats.contains(seat) && way == direction);
        }
    }

    private final List<Fault> faults;

    private Faults(List<Fault> faults) {
        this.faults = faults;
    }

    /** Reads a script from a UTF-8 file. */
    public static Faults read(Path file) throws IOException {
        return parse(ScriptLine.read(file));
    }

    /** Reads a script's text. A bad one is refused with its line number. */
    public static Faults parse(String script) throws BadScript {
        return parse(ScriptLine.of("The script", script));
    }

    List<Fault> list() {
        return faults;
    }

    private static Faults parse(List<ScriptLine> lines) throws BadScript {
        var faults = new ArrayList<Fault>();
        for (ScriptLine line : lines) {
            faults.add(parse(line));
        }
        return new Faults(faults);
    }

    private static Fault parse(ScriptLine line) throws BadScript {
        Matcher scoped = SCOPE.matcher(Text.clean(line.text(), Integer.MAX_VALUE));
        String text = scoped.matches() ? scoped.group(1) : "";
        Scope scope = scoped.group(2) == null
                ? Scope.ALL
                : new Scope(
                        Integer.parseInt(scoped.group(3)),
                        scoped.group(2).equals("from") ? Direction.UP : Direction.DOWN);
        Matcher range = RANGE.matcher(text);
        Matcher hold = HOLD.matcher(text);
        Matcher outage = OUTAGE.matcher(text);
        if (range.matches()) {
            long first = Long.parseLong(range.group(2));
            long last = range.group(3) == null ? first : Long.parseLong(range.group(3));
            return sends(Action.valueOf(range.group(1).toUpperCase(Locale.ROOT)), first, last, scope, line);
        } else if (hold.matches()) {
            return sends(Action.HOLD, Long.parseLong(hold.group(1)), Long.parseLong(hold.group(2)), scope, line);
        } else if (outage.matches()) {
            long start = nanos(outage.group(1), outage.group(2));
            return new Fault(Action.OUTAGE, start, start + nanos(outage.group(3), outage.group(4)), scope, line);
        }
        throw line.error(
                "'" + Text.clean(line.text(), 60) + "' is not a fault. Write 'drop send N', 'duplicate send N', "
                        + "'corrupt send N', 'hold send N until send M' or 'outage at 10s for 3s'.");
    }

    private static Fault sends(Action action, long first, long last, Scope scope, ScriptLine line) throws BadScript {
        if (first < 1) {
            throw line.error("sends are counted from 1.");
        } else if (last < first || (action == Action.HOLD && last == first)) {
            throw line.error("send " + last + " does not come after send " + first + ".");
        }
        return new Fault(action, first, last, scope, line);
    }

    private static long nanos(String number, String unit) {
        return (long) (Double.parseDouble(number) * (unit.equals("s") ? Nanos.SECOND : Nanos.MILLI));
    }
}
