package dev.evenstep;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Suppresses what the determinism check suspects of a field, of a method and all that it calls, or of a whole class. A
 * difference that the check sees in play cannot be suppressed.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.TYPE})
public @interface Harmless {
    /** Why it cannot make two members' games differ. A blank reason suppresses nothing. */
    String value();
}
