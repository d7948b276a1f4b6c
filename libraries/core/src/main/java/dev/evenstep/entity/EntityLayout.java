package dev.evenstep.entity;

import dev.evenstep.Entity;
import dev.evenstep.Sent;
import dev.evenstep.entity.SentField.Kind;
import dev.evenstep.protocol.MalformedException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The sent fields of one class of entity, and the bytes of its versions. Those are 32-bit words, which a view codes as differences.
 *
 * <pre>
 * version = | the kind's number, then the bit IS_EXACT | owner + 1 | team + 1 | field* | the anchor of each motion |
 * field   = | a whole number, or an id |   or   | a real number in units | its rate, or 0 |
 * </pre>
 *
 * A real number without a precision is the sum of two floats. So is each one in an exact version, which a member predicts from. A field that
 * is not for the member is all zeros.
 *
 * <p>In memory a version is an array: each field's value, each field's rate, and each motion's anchor.
 */
public final class EntityLayout {
    /** {@code name} is that of a field, or is in brackets. */
    public record Word(String name, Sent.Audience audience, boolean isReference) {}

    public static final int MAX_BYTES = 1024;
    static final int MAX_REFERENCES = 16;
    static final int HEADER_WORDS = 1;

    /** Among the values. */
    static final int OWNER = 0;

    static final int TEAM = 1;

    private static final int IS_EXACT = 1;

    private final int number;
    private final String name;
    private final SentField[] fields;
    private final SentField[] discrete;
    private final SentField[] references;
    private final Motion[] motions;
    private final int words;

    /** For each value, how far it may be from its line. A rotation follows no line, so none of its values is near enough. */
    private final double[] tolerances;

    EntityLayout(int number, String name, List<SentField> fields, List<Motion> motions, int words) {
        this.number = number;
        this.name = name;
        this.fields = fields.toArray(SentField[]::new);
        this.motions = motions.toArray(Motion[]::new);
        this.words = words;
        tolerances = fields.stream().mapToDouble(SentField::tolerance).toArray();
        discrete = fields.stream().filter(field -> !field.isSmooth()).toArray(SentField[]::new);
        references =
                fields.stream().filter(field -> field.kind() == Kind.REFERENCE).toArray(SentField[]::new);
    }

    /** The layouts of a game's kinds of entity. It runs the game's code. */
    public static List<EntityLayout> allOf(EntityStore<?> store) {
        return store.kinds().layouts();
    }

    /** Which of those a version is of. */
    @SuppressWarnings("exports") // Only the engine calls it.
    public static EntityLayout of(byte[] version, List<EntityLayout> all) throws MalformedException {
        int kind =
                version.length < Integer.BYTES ? -1 : ByteBuffer.wrap(version).getInt() >> 1;
        if (kind < 0 || kind >= all.size() || version.length != Integer.BYTES * all.get(kind).words) {
            throw new MalformedException("an entity that this game does not have");
        }
        return all.get(kind);
    }

    static boolean isExact(byte[] version) {
        return (ByteBuffer.wrap(version).getInt() & IS_EXACT) != 0;
    }

    /** Of its class. */
    public String name() {
        return name;
    }

    /** What each word of a version is for, in order. */
    public List<Word> words() {
        var all = new ArrayList<>(List.of(new Word("(kind)", Sent.Audience.EVERYONE, false)));
        for (SentField field : fields) {
            all.addAll(Collections.nCopies(
                    field.kind().words, new Word(field.name(), field.audience(), field.kind() == Kind.REFERENCE)));
        }
        Stream.of(motions).forEach(motion -> all.add(new Word("(anchor tick)", motion.audience(), false)));
        return all;
    }

    int number() {
        return number;
    }

    /** Of each of its versions. */
    int bytes() {
        return Integer.BYTES * words;
    }

    int valueCount() {
        return fields.length;
    }

    Motion[] motions() {
        return motions;
    }

    SentField[] references() {
        return references;
    }

    double[] newVersion() {
        return new double[2 * fields.length + motions.length];
    }

    /** Gives the version the sample's fields that are not smooth, and returns whether any has changed. */
    boolean copyDiscrete(double[] sample, double[] version) {
        boolean changed = false;
        for (SentField field : discrete) {
            double value = sample[field.index()];
            double sent = field.precision() > 0 ? field.fromUnits(field.toUnits(value)) : value;
            if (sent != version[field.index()]) {
                changed = true;
                version[field.index()] = sent;
            }
        }
        return changed;
    }

    /**
     * Writes the version as a straight line for each value, which is its value on tick 0 and then its rate. An angle's line is put in the same
     * turn as the sampler's latest sample.
     */
    void toLines(double[] version, int tick, EntitySampler sampler, double[] lines, int at) {
        double[] now = sampler.scratch();
        System.arraycopy(version, 0, now, 0, fields.length);
        for (Motion motion : motions) {
            motion.evaluate(version, tick, now);
        }
        for (int i = 0; i < fields.length; i++) {
            double sample = sampler.latest()[i];
            double rate = version[fields.length + i];
            lines[at + 2 * i] =
                    (fields[i].fullTurn() == 0 ? now[i] : sample + fields[i].difference(now[i], sample)) - rate * tick;
            lines[at + 2 * i + 1] = rate;
        }
    }

    /** If it is true, the version still fits. It is a quick test, which a version that does fit may fail. */
    boolean isNearLines(double[] sample, int tick, double[] lines, int at) {
        boolean isNear = true;
        for (int i = 0; i < tolerances.length; i++) {
            isNear &= Math.abs(lines[at + 2 * i] + lines[at + 2 * i + 1] * tick - sample[i]) <= tolerances[i];
        }
        return isNear;
    }

    /** Bit n of {@code hiddenReferences} is set if the member does not see the entity in the n-th of the {@link #references}. */
    byte[] encode(double[] version, boolean exact, Sent.Audience member, int hiddenReferences) {
        var out = new byte[bytes()];
        putWord(out, 0, number << 1 | (exact ? IS_EXACT : 0));
        for (SentField field : fields) {
            if (field.audience().compareTo(member) <= 0) {
                encode(out, field, version, exact);
            }
        }
        for (int i = 0; i < references.length; i++) {
            if ((hiddenReferences >> i & 1) != 0) {
                putWord(out, references[i].word(), 0);
            }
        }
        for (Motion motion : motions) {
            if (!exact && motion.audience().compareTo(member) <= 0) {
                putWord(out, motion.anchorWord(), (int) motion.anchor(version));
            }
        }
        return out;
    }

    private void encode(byte[] out, SentField field, double[] version, boolean exact) {
        double value = version[field.index()];
        if (field.kind().words == 1) {
            putWord(out, field.word(), (int) value + offset(field));
        } else if (exact || field.precision() == 0) {
            float remainder = Float.isFinite((float) value) ? (float) (value - (float) value) : 0;
            putWord(out, field.word(), Float.floatToRawIntBits((float) value));
            putWord(out, field.word() + 1, Float.floatToRawIntBits(remainder));
        } else {
            putWord(out, field.word(), field.toUnits(value));
            putWord(out, field.word() + 1, field.toRateSteps(version[fields.length + field.index()]));
        }
    }

    private static void putWord(byte[] out, int word, int value) {
        int at = Integer.BYTES * word;
        out[at] = (byte) (value >> 24);
        out[at + 1] = (byte) (value >> 16);
        out[at + 2] = (byte) (value >> 8);
        out[at + 3] = (byte) value;
    }

    /** Most entities have no owner and no team, and a word of 0 costs least. */
    private static int offset(SentField field) {
        return field.index() <= TEAM ? -Entity.NONE : 0;
    }

    /** An exact version stands still from {@code tick}, which is that of its view. */
    double[] decode(byte[] bytes, int tick) {
        ByteBuffer in = ByteBuffer.wrap(bytes).position(Integer.BYTES * HEADER_WORDS);
        boolean exact = isExact(bytes);
        double[] version = newVersion();
        for (SentField field : fields) {
            if (field.kind().words == 1) {
                version[field.index()] = in.getInt() - offset(field);
            } else if (exact || field.precision() == 0) {
                version[field.index()] = (double) in.getFloat() + in.getFloat();
            } else {
                version[field.index()] = field.fromUnits(in.getInt());
                version[fields.length + field.index()] = field.fromRateSteps(in.getInt());
            }
        }
        for (Motion motion : motions) {
            motion.anchor(version, exact ? tick : in.getInt());
        }
        return version;
    }
}
