package dev.evenstep.state;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Memory;
import dev.evenstep.State;
import dev.evenstep.Text;
import dev.evenstep.internal.Hex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A state's fields by their full names, for showing how two states differ. */
public final class StateFieldDump implements Fields {
    private static final int RUN = Memory.PAGE_BYTES;
    private static final int SHORT_RUN = 64;

    private final Map<String, IntFunction<Object>> values = new LinkedHashMap<>();

    /** The length of each array; other fields have none. */
    private final Map<String, Integer> lengths = new HashMap<>();

    private String prefix = "";

    /** It reads arrays in place, so {@code state} must not change afterwards. */
    public StateFieldDump(State state) {
        GameCallGuard.run(State::fields, state, this);
    }

    /** Each value by its path, as text. An array has one for each element. */
    public Stream<Map.Entry<String, String>> values() {
        return values.keySet().stream()
                .flatMap(name ->
                        indices(name, this).mapToObj(i -> Map.entry(label(name, i), String.valueOf(value(name, i)))));
    }

    /** Up to {@code most} lines of {@code name = value}. A long array has a hash for each run of a page's length. */
    public List<String> lines(int most) {
        return share(this, most, name -> {
            int length = lengths.getOrDefault(name, 0);
            return length < RUN
                    ? indices(name, this).mapToObj(i -> label(name, i) + " = " + text(name, i))
                    : runs(name, length, RUN, (label, hash) -> "hash " + hash);
        });
    }

    /**
     * As {@link #lines}, but shows no value: each is given to {@code hasher} together with its name, so that equal values
     * in different fields look different. Every array is hashed in runs, since one element alone could be guessed.
     */
    public List<String> hashedLines(int most, UnaryOperator<String> hasher) {
        BinaryOperator<String> hashOf = (label, value) -> hasher.apply(label + " = " + value);
        return share(this, most, name -> {
            Integer length = lengths.get(name);
            return length == null
                    ? Stream.of(name + " = " + hashOf.apply(name, String.valueOf(value(name, -1))))
                    : runs(name, length, length < RUN ? SHORT_RUN : RUN, hashOf);
        });
    }

    /** A line for each run of an array. {@code show} makes its right-hand side from the run's label and hash. */
    private Stream<String> runs(String name, int length, int runLength, BinaryOperator<String> show) {
        return IntStream.iterate(0, from -> from < length, from -> from + runLength)
                .mapToObj(from -> {
                    int to = Math.min(length, from + runLength);
                    String label = name + "[" + from + ".." + (to - 1) + "]";
                    return label + " = " + show.apply(label, hash(name, from, to));
                });
    }

    private String hash(String name, int from, int to) {
        IntFunction<Object> elements = requireNonNull(values.get(name));
        long hash = 0;
        for (int i = from; i < to; i++) {
            Object element = elements.apply(i);
            hash = Dice.mix(hash + i + (element instanceof Long wide ? wide : element.hashCode()));
        }
        return Hex.of(hash);
    }

    /** Up to {@code most} of the {@link #differences(StateFieldDump) differences}. */
    public List<String> differences(StateFieldDump other, int most) {
        return share(other, most, name -> differences(name, other));
    }

    /**
     * Shortens the longest fields until the lines fit, and then says that there are more. Names that differ only in
     * their numbers, as in a list or a memory, count as one field.
     */
    private List<String> share(StateFieldDump other, int most, Function<String, Stream<String>> linesOf) {
        record Line(String text, int order, int rank) {}
        var lines = new ArrayList<Line>();
        var counts = new HashMap<String, Integer>();
        names(other).forEach(name -> {
            String field = withoutDigits(name);
            linesOf.apply(name)
                    .limit(most + 1L - counts.getOrDefault(field, 0))
                    .forEach(text -> lines.add(new Line(text, lines.size(), counts.merge(field, 1, Integer::sum))));
        });
        lines.sort(Comparator.comparingInt(Line::rank));
        Stream<Line> shown = lines.stream().limit(most).sorted(Comparator.comparingInt(Line::order));
        Stream<String> more = Stream.of("... and more").filter(any -> lines.size() > most);
        return Stream.concat(shown.map(Line::text), more).toList();
    }

    private static String withoutDigits(String name) {
        int[] others = name.chars().filter(c -> c < '0' || c > '9').toArray();
        return new String(others, 0, others.length);
    }

    /** A line for each value that is not the same in {@code other}. */
    public Stream<String> differences(StateFieldDump other) {
        return names(other).flatMap(name -> differences(name, other));
    }

    private Stream<String> names(StateFieldDump other) {
        return Stream.concat(values.keySet().stream(), other.values.keySet().stream())
                .distinct();
    }

    private Stream<String> differences(String name, StateFieldDump other) {
        return indices(name, other)
                .filter(i -> !Objects.equals(value(name, i), other.value(name, i)))
                .mapToObj(i -> label(name, i) + ": here " + text(name, i) + ", there " + other.text(name, i));
    }

    /** The indices of an array's elements, or -1 alone for another field. */
    private IntStream indices(String name, StateFieldDump other) {
        int length = Math.max(lengths.getOrDefault(name, -1), other.lengths.getOrDefault(name, -1));
        return length < 0 ? IntStream.of(-1) : IntStream.range(0, length);
    }

    private static String label(String name, int index) {
        return index < 0 ? name : name + "[" + index + "]";
    }

    private @Nullable Object value(String name, int index) {
        IntFunction<Object> field = values.get(name);
        return field == null || index >= lengths.getOrDefault(name, 0) ? null : field.apply(index);
    }

    private String text(String name, int index) {
        Object value = value(name, index);
        return value == null
                ? "absent"
                : value instanceof String string ? '"' + Text.clean(string, 200) + '"' : value.toString();
    }

    private String add(String name, IntFunction<Object> value) {
        String unique = prefix + name;
        for (int repeat = 2; values.containsKey(unique); repeat++) {
            // A name that is visited in a loop stands for several fields.
            unique = prefix + name + "#" + (repeat == 2 ? values.size() : values.size() + repeat);
        }
        values.put(unique, value);
        return unique;
    }

    private <T> T one(String name, T value) {
        add(name, index -> value);
        return value;
    }

    private void array(String name, int length, IntFunction<Object> element) {
        lengths.put(add(name, element), length);
    }

    @Override
    public boolean bool(String name, boolean value) {
        return one(name, value);
    }

    @Override
    public int int32(String name, int value) {
        return one(name, value);
    }

    @Override
    public long int64(String name, long value) {
        return one(name, value);
    }

    @Override
    public float float32(String name, float value) {
        return one(name, value);
    }

    @Override
    public double float64(String name, double value) {
        return one(name, value);
    }

    @Override
    public String string(String name, String value) {
        return one(name, value);
    }

    @Override
    public <E extends Enum<E>> E choice(String name, E value, E[] all) {
        return one(name, value);
    }

    @Override
    public void bools(String name, boolean[] array) {
        array(name, array.length, i -> array[i]);
    }

    @Override
    public void bytes(String name, byte[] array) {
        array(name, array.length, i -> array[i]);
    }

    @Override
    public void shorts(String name, short[] array) {
        array(name, array.length, i -> array[i]);
    }

    @Override
    public void ints(String name, int[] array) {
        array(name, array.length, i -> array[i]);
    }

    @Override
    public void longs(String name, long[] array) {
        array(name, array.length, i -> array[i]);
    }

    @Override
    public void floats(String name, float[] array) {
        array(name, array.length, i -> array[i]);
    }

    @Override
    public void doubles(String name, double[] array) {
        array(name, array.length, i -> array[i]);
    }

    @Override
    public void object(String name, State value) {
        String outer = prefix;
        prefix += name + ".";
        value.fields(this);
        prefix = outer;
    }

    @Override
    public void objects(String name, State[] states) {
        IntStream.range(0, states.length).forEach(i -> object(label(name, i), states[i]));
    }

    @Override
    public <T extends State> void list(String name, List<T> states, Supplier<? extends T> blank) {
        one(name + ".size", states.size());
        objects(name, states.toArray(State[]::new));
    }
}
