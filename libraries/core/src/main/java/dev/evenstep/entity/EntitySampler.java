package dev.evenstep.entity;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What reads an entity's fields, with two arrays that are long enough for any entity's values. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EntitySampler(FieldValues fields, double[] latest, double[] scratch) {
    private static final int MAX_VALUES = EntityLayout.MAX_BYTES / Integer.BYTES;

    EntitySampler(IntFunction<@Nullable EntityBase> entitiesById) {
        this(new FieldValues(entitiesById), new double[MAX_VALUES], new double[MAX_VALUES]);
    }
}
