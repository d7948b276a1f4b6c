package dev.evenstep;

import org.jspecify.annotations.Nullable;

/**
 * Visits the fields of an {@link Entity} that members are sent, as {@link Fields} does those of a state. Each method returns what the field
 * must hold afterwards. The weaver writes these calls from {@link Sent} and {@link Smooth}, which say what the arguments mean.
 */
public interface SentFields {
    /** Limits who is sent the next field. */
    SentFields to(Sent.Audience audience);

    /** A flag. */
    boolean bool(String name, boolean value);

    /** A whole number. */
    int int32(String name, int value);

    /** A long whole number. */
    long int64(String name, long value);

    /** An enum's constant. */
    <E extends Enum<E>> @Nullable E choice(String name, @Nullable E value, Class<E> type);

    /** A real number that changes in steps. */
    double real(String name, double value, double precision);

    /** A real number that moves in every frame. */
    double smooth(String name, double value, double precision, double fastest);

    /** A smooth number that comes round to 0 after a {@code fullTurn}. */
    double angle(String name, double value, double precision, double fullTurn);

    /** A smooth unit quaternion. It returns x, y, z and w, which may all be negated, in an array that is valid until the next call. */
    double[] rotation(String name, double x, double y, double z, double w, double precision);

    /** Another entity. It is null for a member that does not see that one, and once that has been removed. */
    <T extends Entity> @Nullable T entity(String name, @Nullable T value, Class<T> type);
}
