package dev.evenstep.graph;

import static java.util.Objects.requireNonNull;

import dev.evenstep.State;
import dev.evenstep.graph.StateClass.Kind;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The values that a graph's objects had at one moment, with the objects themselves. Restoring puts the values back in place, so an
 * object keeps its identity, and one that has died since comes back. Saving again reuses the arrays, and so allocates nothing.
 *
 * <p>A save is a breadth-first walk. {@link #objects} is its queue, and each {@link Woven} object appends its own fields.
 */
public final class Checkpoint {
    /** The {@link Woven#wovenMark} of a constant. That of a save is positive, and that of a new object is 0. */
    public static final int NEVER_SAVED = -1;

    private static final AtomicLong SAVES = new AtomicLong();

    private final UnwovenObjects unwoven = new UnwovenObjects(this);
    private final HandWrittenObjects handWritten = new HandWrittenObjects();
    private final ReferenceBuffer objects = new ReferenceBuffer();
    private @Nullable WovenProgram program;
    private int mark;

    // The fields' values. An index is the next to be written in a save, and the next to be read in a restore.
    private long[] numbers = new long[16];
    private @Nullable Object[] references = new Object[16];
    private int numberIndex;
    private int referenceIndex;
    private int referenceCount;

    /** It is empty until its first save. */
    public Checkpoint() {}

    /** Returns the objects that have a {@code fields} of their own, which the caller must save next. */
    public State save(ObjectGraph graph) {
        program = graph.program();
        // A mark comes round again after two billion saves. Each object of a state has had a new one long before that.
        mark = 1 + (int) (SAVES.incrementAndGet() % Integer.MAX_VALUE);
        numberIndex = 0;
        referenceIndex = 0;
        objects.rewind();
        handWritten.clear();
        unwoven.clear();
        graph.root().wovenEnqueue(this);
        int saved = 0;
        do {
            for (; saved < objects.size(); saved++) {
                ((Woven) requireNonNull(objects.get(saved))).wovenSave(this);
            }
        } while (unwoven.saveEnqueued());
        objects.releaseRest();
        unwoven.releaseRest();
        Arrays.fill(references, referenceIndex, Math.max(referenceIndex, referenceCount), null);
        referenceCount = referenceIndex;
        return handWritten;
    }

    /** Returns the objects that the caller must load next. Then it must call {@link #finishRestore}. */
    public State restore() {
        numberIndex = 0;
        referenceIndex = 0;
        for (int i = 0; i < objects.size(); i++) {
            ((Woven) requireNonNull(objects.get(i))).wovenRestore(this);
        }
        unwoven.restoreByPosition();
        return handWritten;
    }

    /** Fills the sets and maps, now that their keys are as they were. */
    public void finishRestore() {
        unwoven.restoreByKey();
    }

    /** About how much memory it takes. */
    public long bytes() {
        return 8L * numbers.length + 4L * (references.length + objects.size()) + unwoven.bytes();
    }

    // The rest is for woven code.

    public int mark() {
        return mark;
    }

    /** It has just been given the {@link #mark}. */
    public void enqueueMarked(Woven object) {
        objects.accept(object);
    }

    /** Takes any object into the save, unless it is in it already or never changes. */
    public void enqueue(@Nullable Object object) {
        if (object instanceof Woven woven) {
            woven.wovenEnqueue(this);
        } else if (object != null) {
            enqueueUnwoven(object);
        }
    }

    /** The same, for an object that cannot be woven, such as an array. */
    public void enqueueUnwoven(@Nullable Object object) {
        if (object == null) {
            return;
        }
        StateClass type = requireNonNull(program).classOf(object);
        boolean mayChange =
                type.kind() == Kind.ARRAY || type.kind() == Kind.CONTAINER || type.kind() == Kind.HAND_WRITTEN;
        if (object instanceof Optional<?> optional) {
            enqueue(optional.orElse(null));
        } else if (mayChange && unwoven.isNew(object) && program.constants().nameOf(object) == null) {
            if (type.kind() == Kind.HAND_WRITTEN) {
                handWritten.add(object);
            } else {
                unwoven.enqueue(object, type.container());
            }
        }
    }

    /** For a woven object whose superclass is a container of the JDK's. */
    public void saveAsContainer(Woven object) {
        unwoven.enqueue(
                object, requireNonNull(requireNonNull(program).classOf(object).container()));
    }

    public void saveAsHandWritten(Woven object) {
        handWritten.add(object);
    }

    /** Returns the index in {@link #numbers} of the next {@code count}. */
    public int nextNumbers(int count) {
        int first = numberIndex;
        numberIndex += count;
        if (numberIndex > numbers.length) {
            numbers = Arrays.copyOf(numbers, numberIndex + numberIndex / 2);
        }
        return first;
    }

    public long[] numbers() {
        return numbers;
    }

    /** Returns the index in {@link #references} of the next {@code count}. */
    public int nextReferences(int count) {
        int first = referenceIndex;
        referenceIndex += count;
        if (referenceIndex > references.length) {
            references = Arrays.copyOf(references, referenceIndex + referenceIndex / 2);
        }
        return first;
    }

    public @Nullable Object[] references() {
        return references;
    }
}
