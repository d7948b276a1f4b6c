package dev.evenstep.entity;

import dev.evenstep.Entity;
import dev.evenstep.Sent;
import dev.evenstep.SentFields;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Copies an entity's sent fields to an array of numbers, or back. */
final class FieldValues implements SentFields {
    private final IntFunction<@Nullable EntityBase> entitiesById;
    private final double[] quaternion = new double[SpinMotion.COMPONENTS];
    private final @Nullable EntityBase[] targets = new EntityBase[EntityLayout.MAX_REFERENCES];
    private final Map<Class<?>, Object[]> constants = new HashMap<>();
    private double[] values = {};
    private boolean loading;
    private int next;
    private int nextTarget;

    FieldValues(IntFunction<@Nullable EntityBase> entitiesById) {
        this.entitiesById = entitiesById;
    }

    void sample(EntityBase entity, EntityLayout layout, double[] into) {
        into[EntityLayout.OWNER] = entity.owner();
        into[EntityLayout.TEAM] = entity.team();
        visit(entity, layout, into, false);
    }

    /** What the n-th reference of the latest sample is to. */
    @Nullable
    EntityBase target(int n) {
        return targets[n];
    }

    void load(EntityBase entity, EntityLayout layout, double[] from) {
        entity.owner((int) from[EntityLayout.OWNER]);
        entity.team((int) from[EntityLayout.TEAM]);
        visit(entity, layout, from, true);
    }

    private void visit(EntityBase entity, EntityLayout layout, double[] values, boolean loading) {
        this.values = values;
        this.loading = loading;
        next = EntityLayout.TEAM + 1;
        nextTarget = 0;
        entity.sent(this);
        if (next != layout.valueCount()) {
            throw new IllegalStateException(layout.name() + ".sent must always visit the same fields.");
        }
    }

    private double exchange(double value) {
        if (loading) {
            return values[next++];
        }
        values[next++] = value;
        return value;
    }

    @Override
    public SentFields to(Sent.Audience audience) {
        return this;
    }

    @Override
    public boolean bool(String name, boolean value) {
        return exchange(value ? 1 : 0) != 0;
    }

    @Override
    public int int32(String name, int value) {
        return (int) exchange(value);
    }

    @Override
    public long int64(String name, long value) {
        return (long) int32(name, (int) (value >> Integer.SIZE)) << Integer.SIZE
                | Integer.toUnsignedLong(int32(name, (int) value));
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public <E extends Enum<E>> @Nullable E choice(String name, @Nullable E value, Class<E> type) {
        int number = int32(name, value == null ? 0 : value.ordinal() + 1);
        if (!loading) {
            return value;
        }
        return number == 0 ? null : type.cast(constants.computeIfAbsent(type, Class::getEnumConstants)[number - 1]);
    }

    @Override
    public double real(String name, double value, double precision) {
        return exchange(value);
    }

    @Override
    public double smooth(String name, double value, double precision, double fastest) {
        return exchange(value);
    }

    @Override
    public double angle(String name, double value, double precision, double fullTurn) {
        return exchange(value);
    }

    @Override
    public double[] rotation(String name, double x, double y, double z, double w, double precision) {
        quaternion[0] = exchange(x);
        quaternion[1] = exchange(y);
        quaternion[2] = exchange(z);
        quaternion[3] = exchange(w);
        return quaternion;
    }

    @Override
    public <T extends Entity> @Nullable T entity(String name, @Nullable T value, Class<T> type) {
        targets[nextTarget++] = value;
        int id = int32(name, value != null && value.isAlive() ? value.id() : 0);
        if (!loading) {
            return value;
        }
        EntityBase target = entitiesById.apply(id);
        return type.isInstance(target) ? type.cast(target) : null;
    }
}
