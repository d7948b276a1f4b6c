package dev.evenstep.graph;

import static java.util.Objects.requireNonNull;

import dev.evenstep.State;
import dev.evenstep.graph.StateClass.Kind;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a graph from the {@link GraphFormat}, whose bytes may come from anyone. It makes only objects of the program's own list, and no
 * more fields and elements than there are bytes. A reference of the wrong type fails as any cast does.
 */
final class GraphReader implements FieldVisitor {

    /** A container of the JDK's whose constructor needs another object, so it is made after the rest. */
    private record Deferred(int number, int initialNumber, JdkContainer container, int argumentNumber) {}

    private record Contents(Object object, JdkContainer container, int from, int to) {}

    /** Carries a {@link MalformedException} through woven code. */
    private static final class UncheckedMalformed extends RuntimeException {
        private final MalformedException malformed;

        UncheckedMalformed(MalformedException malformed) {
            super(malformed);
            this.malformed = malformed;
        }
    }

    private final ObjectGraph graph;
    private final WovenProgram program;
    private final ByteReader in;
    private final BitSet initialUsed = new BitSet();
    private final List<Deferred> deferred = new ArrayList<>();
    private final List<Contents> filled = new ArrayList<>();
    private final ReferenceBuffer contents = new ReferenceBuffer();
    private final HandWrittenObjects handWritten = new HandWrittenObjects();
    private final Map<Class<?>, Integer> fieldCounts = new HashMap<>();
    private @Nullable Object[] objects = {};
    private long slotsLeft;
    private final KeyWorkLimit keyWork;
    private final AssetNames assets;

    GraphReader(ObjectGraph graph, ByteReader in) {
        this.graph = graph;
        this.in = in;
        program = graph.program();
        slotsLeft = in.remaining();
        keyWork = new KeyWorkLimit(in.remaining());
        assets = graph.currentAssets();
    }

    /** Returns what loads the hand-written objects, and then fills the sets and maps. */
    State read() throws MalformedException {
        objects = new Object[in.varint(in.remaining() / 2)];
        for (int number = 0; number < objects.length; number++) {
            objects[number] = readHeader(number);
        }
        for (Deferred each : deferred) {
            objects[each.number] =
                    place(each.initialNumber, each.container.blank().apply(object(each.argumentNumber)));
        }
        if (objects.length == 0 || objects[0] != graph.root()) {
            throw new MalformedException("another root than the game");
        }
        try {
            for (Object object : objects) {
                readBody(requireNonNull(object));
            }
        } catch (UncheckedMalformed e) {
            throw e.malformed;
        }
        in.end();
        filled.stream().filter(each -> !each.container.isKeyed()).forEach(this::fill);
        return f -> {
            handWritten.fields(f);
            keyWork.enforceDuring(this::fillKeyed);
        };
    }

    /** The deepest come first, since a key's hash may depend on a set inside it. */
    private void fillKeyed() {
        for (int i = filled.size() - 1; i >= 0; i--) {
            Contents each = filled.get(i);
            if (each.container.isHashed()) {
                int stride = each.container.stride();
                keyWork.spendOnHashing(IntStream.range(0, (each.to - each.from) / stride)
                        .mapToObj(key -> contents.get(each.from + key * stride)));
            }
            if (each.container.isKeyed()) {
                fill(each);
            }
        }
    }

    private @Nullable Object readHeader(int number) throws MalformedException {
        int initialNumber = in.varint() - 1;
        Object initial = graph.initial(initialNumber);
        if (initial != null && initialUsed.get(initialNumber)) {
            throw new MalformedException("one initial object twice");
        } else if (initial != null) {
            initialUsed.set(initialNumber);
        }
        int form = in.varint(GraphFormat.ARRAY + GraphFormat.MAX_NESTING);
        if (form == GraphFormat.OPAQUE) {
            return required(initial);
        }
        int classNumber = in.varint(program.classCount() - 1);
        boolean fits = initial != null && program.classOf(initial).number() == classNumber;
        if (form >= GraphFormat.ARRAY) {
            int length = in.varint();
            claim(length);
            Object array = program.makeArray(classNumber, form - GraphFormat.ARRAY + 1, length);
            return initial != null && initial.getClass() == array.getClass() && Array.getLength(initial) == length
                    ? initial
                    : place(initialNumber, array);
        } else if (form == GraphFormat.CONTAINER) {
            return readContainerHeader(number, initialNumber, classNumber, fits ? initial : null);
        } else if (initial != null && fits && !initial.getClass().isArray()) {
            return initial;
        }
        Object made = required(program.make(classNumber));
        if (made instanceof Woven woven && program.classOf(made).kind() == Kind.WOVEN) {
            claim(fieldCounts.computeIfAbsent(made.getClass(), type -> FieldCounter.of(woven)));
        }
        return place(initialNumber, made);
    }

    private @Nullable Object readContainerHeader(
            int number, int initialNumber, int classNumber, @Nullable Object initial) throws MalformedException {
        JdkContainer container = JdkContainer.ALL.stream()
                .filter(each -> each.type() == program.type(classNumber))
                .findFirst()
                .orElseThrow(() -> new MalformedException("a container that is none"));
        int tag = in.varint();
        Object argument = tag < GraphFormat.FIRST_OBJECT ? reference(tag, 0) : null;
        if (initial != null
                && !initial.getClass().isArray()
                && container.shape() != JdkContainer.Shape.IMMUTABLE_LIST) {
            return initial;
        } else if (tag >= GraphFormat.FIRST_OBJECT) {
            deferred.add(new Deferred(number, initialNumber, container, tag - GraphFormat.FIRST_OBJECT));
            return null;
        }
        return place(initialNumber, container.blank().apply(argument));
    }

    private Object place(int initialNumber, Object made) {
        if (graph.initial(initialNumber) != null && initialNumber > 0) {
            graph.replaceInitial(initialNumber, made);
        }
        return made;
    }

    private void claim(int slots) throws MalformedException {
        slotsLeft -= slots;
        if (slotsLeft < 0) {
            throw new MalformedException("more fields and elements than bytes");
        }
    }

    private static Object required(@Nullable Object object) throws MalformedException {
        if (object == null) {
            throw new MalformedException("an object that cannot be made");
        }
        return object;
    }

    private Object object(int number) throws MalformedException {
        return required(number < objects.length ? objects[number] : null);
    }

    private void readBody(Object object) throws MalformedException {
        StateClass type = program.classOf(object);
        JdkContainer container = type.container();
        if (type.kind() == Kind.HAND_WRITTEN) {
            handWritten.add(object);
            return;
        } else if (type.kind() == Kind.WOVEN) {
            ((Woven) object).wovenVisit(this);
        } else if (object instanceof Object[] array) {
            for (int i = 0; i < array.length; i++) {
                array[i] = next(array[i]);
            }
        } else {
            PrimitiveArrays.read(in, object);
        }
        if (container != null) {
            var before = new ReferenceBuffer();
            container.read(object, before);
            int from = contents.size();
            for (int i = 0, size = in.varint(in.remaining()); i < size; i++) {
                contents.accept(next(i < before.size() ? before.get(i) : null));
            }
            filled.add(new Contents(object, container, from, contents.size()));
        }
    }

    private void fill(Contents each) {

        each.container.fill(each.object, contents, each.from, each.to);
    }

    /** The next reference, for a place that holds {@code before} now. */
    private @Nullable Object next(@Nullable Object before) throws MalformedException {
        Object value = reference(in.varint(), 0);
        return value == null && before != null && program.isOutside(before) ? before : value;
    }

    private @Nullable Object reference(int tag, int nesting) throws MalformedException {
        if (nesting > GraphFormat.MAX_NESTING) {
            throw new MalformedException("optionals that are nested too deeply");
        }
        return switch (tag) {
            case GraphFormat.NULL -> null;
            case GraphFormat.VALUE -> ValueCodec.read(in);
            case GraphFormat.CONSTANT -> program.constants().named(new ConstantIndex.Name(in.varint(), in.varint()));
            case GraphFormat.CLASS -> program.type(in.varint(program.classCount() - 1));
            case GraphFormat.OPTIONAL -> Optional.ofNullable(reference(in.varint(), nesting + 1));
            case GraphFormat.ASSET -> assets.named(in.i64());
            default -> object(tag - GraphFormat.FIRST_OBJECT);
        };
    }

    private <T> T unchecked(ByteReader.Decoder<T> decoder) {
        try {
            return decoder.read(in);
        } catch (MalformedException e) {
            throw new UncheckedMalformed(e);
        }
    }

    /** Where the snapshot names no asset that this member has, the field stays as it is. */
    @Override
    public @Nullable Object asset(String name, @Nullable Object value) {
        boolean isNamed = unchecked(ByteReader::varint) == GraphFormat.ASSET;
        Object named = isNamed ? assets.named(unchecked(ByteReader::i64)) : null;
        return named == null ? value : named;
    }

    @Override
    public boolean bool(String name, boolean value) {
        return unchecked(ByteReader::bool);
    }

    @Override
    public int int32(String name, int value) {
        return (int) int64(name, value);
    }

    @Override
    public long int64(String name, long value) {
        return unchecked(ByteReader::signed);
    }

    @Override
    public float float32(String name, float value) {
        return Float.intBitsToFloat(unchecked(ByteReader::i32));
    }

    @Override
    public double float64(String name, double value) {
        return Double.longBitsToDouble(unchecked(ByteReader::i64));
    }

    @Override
    public @Nullable Object reference(String name, @Nullable Object value) {
        try {
            return next(value);
        } catch (MalformedException e) {
            throw new UncheckedMalformed(e);
        }
    }
}
