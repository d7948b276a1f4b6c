package dev.evenstep;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a field of an {@link Entity} that members are sent. No other field ever leaves the authority. It may be a boolean, a number, an enum,
 * another entity, a vector with the fields {@code x}, {@code y} and perhaps {@code z}, or a quaternion, which has {@code w} too.
 */
@Documented
@Target(ElementType.FIELD)
public @interface Sent {
    /** Who is sent a field, of those that see its entity. To any other it is zero or null. */
    enum Audience {
        /** Each member that sees the entity. */
        EVERYONE,
        /** The owner, and those that {@link Interest#onTeam are on} the entity's {@link Entity#team}. */
        TEAM,
        /** The seat that is the entity's {@link Entity#owner}. */
        OWNER
    }

    /** How far a member's value of a real number may be from the authority's. A larger one takes fewer bytes. With 0 a float is exact. */
    double precision() default 0;

    /** By default, everyone. */
    Audience to() default Audience.EVERYONE;
}
