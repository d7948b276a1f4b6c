package dev.evenstep;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a {@link Sent} real number, vector or quaternion that members see move in every frame. It needs a precision. Nothing is sent while
 * it changes at a steady rate.
 */
@Documented
@Target(ElementType.FIELD)
public @interface Smooth {
    /** A change of more than this in a tick is a teleport, and is shown as a jump. By default it is 1,000 times the precision. */
    double fastest() default 0;

    /** For an angle, 360 or 2π. It then turns the shorter way, and members have it between 0 and this. */
    double fullTurn() default 0;
}
