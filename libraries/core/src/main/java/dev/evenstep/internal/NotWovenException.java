package dev.evenstep.internal;

/** A class of the game's has left a method for the weaver to write, and the weaver has not run. */
public final class NotWovenException extends IllegalStateException {
    public NotWovenException(Object instance, String method) {
        super(
                instance.getClass().getSimpleName() + " has no " + method
                        + "() and is not woven. Add id(\"dev.evenstep\") in Gradle, or an execution of evenstep-maven-plugin:weave.");
    }
}
