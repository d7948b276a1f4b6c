package dev.evenstep.entity;

import dev.evenstep.Entity;
import dev.evenstep.Limits;
import dev.evenstep.Sent;
import dev.evenstep.SentFields;
import dev.evenstep.entity.SentField.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns a class's sent fields by visiting those of a blank entity. */
final class LayoutBuilder implements SentFields {
    private static final double DEFAULT_FASTEST_IN_PRECISIONS = 1000;

    /** A rate must fit its word. */
    private static final double MAX_FASTEST_IN_PRECISIONS = 1 << 20;

    private final List<SentField> fields = new ArrayList<>();
    private final Map<Sent.Audience, List<SentField>> linear = new EnumMap<>(Sent.Audience.class);
    private final List<List<SentField>> rotations = new ArrayList<>();
    private Sent.Audience audience = Sent.Audience.EVERYONE;
    private int words = EntityLayout.HEADER_WORDS;

    EntityLayout build(int number, Entity blank) {
        int32("owner()", 0);
        int32("team()", 0);
        try {
            blank.sent(this);
        } catch (NullPointerException e) {
            throw new IllegalStateException(
                    blank.getClass().getSimpleName() + "'s constructor without arguments must make each sent vector. "
                            + e.getMessage(),
                    e);
        }
        var motions = new ArrayList<Motion>();
        for (List<SentField> group : linear.values()) {
            motions.add(new LinearMotion(group, fields.size(), 2 * fields.size() + motions.size(), words++));
        }
        for (List<SentField> group : rotations) {
            motions.add(new SpinMotion(group, fields.size(), 2 * fields.size() + motions.size(), words++));
        }
        String name = blank.getClass().getSimpleName();
        Limits.check("The bytes of " + name + "'s sent fields", Integer.BYTES * words, 0, EntityLayout.MAX_BYTES);
        long references =
                fields.stream().filter(field -> field.kind() == Kind.REFERENCE).count();
        Limits.check("The number of " + name + "'s sent references", (int) references, 0, EntityLayout.MAX_REFERENCES);
        return new EntityLayout(number, name, fields, motions, words);
    }

    private SentField add(String name, Kind kind, double precision, double unit, double fastest, double fullTurn) {
        if (!(precision > 0 || (precision == 0 && kind != Kind.SMOOTH && kind != Kind.ROTATION))
                || !(fastest >= 0 && fullTurn >= 0)) {
            throw new IllegalArgumentException(
                    "The sent field '" + name + "' needs a precision above 0, and no limit below 0.");
        }
        var field = new SentField(name, kind, audience, fields.size(), words, precision, unit, fastest, fullTurn);
        fields.add(field);
        words += kind.words;
        return field;
    }

    /** Ends the field, and with it what {@link #to} said. */
    private void endField() {
        audience = Sent.Audience.EVERYONE;
    }

    private void addWhole(String name) {
        add(name, Kind.WHOLE, 0, 1, 0, 0);
    }

    @Override
    public SentFields to(Sent.Audience audience) {
        this.audience = audience;
        return this;
    }

    @Override
    public boolean bool(String name, boolean value) {
        addWhole(name);
        endField();
        return value;
    }

    @Override
    public int int32(String name, int value) {
        addWhole(name);
        endField();
        return value;
    }

    @Override
    public long int64(String name, long value) {
        addWhole(name);
        addWhole(name);
        endField();
        return value;
    }

    @Override
    public <E extends Enum<E>> @Nullable E choice(String name, @Nullable E value, Class<E> type) {
        addWhole(name);
        endField();
        return value;
    }

    @Override
    public double real(String name, double value, double precision) {
        add(name, Kind.REAL, precision, precision, 0, 0);
        endField();
        return value;
    }

    @Override
    public double smooth(String name, double value, double precision, double fastest) {
        double limit = Math.min(
                fastest == 0 ? DEFAULT_FASTEST_IN_PRECISIONS * precision : fastest,
                MAX_FASTEST_IN_PRECISIONS * precision);
        linear.computeIfAbsent(audience, any -> new ArrayList<>())
                .add(add(name, Kind.SMOOTH, precision, precision, limit, 0));
        endField();
        return value;
    }

    @Override
    public double angle(String name, double value, double precision, double fullTurn) {
        linear.computeIfAbsent(audience, any -> new ArrayList<>())
                .add(add(name, Kind.SMOOTH, precision, precision, fullTurn, fullTurn));
        endField();
        return value;
    }

    /** Its unit is half its precision, since making a quaternion's length 1 again adds to the error of each component. */
    @Override
    public double[] rotation(String name, double x, double y, double z, double w, double precision) {
        rotations.add(
                Stream.generate(() -> add(name, Kind.ROTATION, precision, precision / 2, Double.POSITIVE_INFINITY, 0))
                        .limit(SpinMotion.COMPONENTS)
                        .toList());
        endField();
        return new double[] {x, y, z, w};
    }

    @Override
    public <T extends Entity> @Nullable T entity(String name, @Nullable T value, Class<T> type) {
        add(name, Kind.REFERENCE, 0, 1, 0, 0);
        endField();
        return value;
    }
}
