package dev.evenstep.graph;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The weaver's mark on a static field that only its class's initializer assigns, or that holds an asset and that no step assigns. The
 * determinism check treats it as final.
 */
@Target(ElementType.FIELD)
@Retention(RetentionPolicy.RUNTIME)
public @interface EffectivelyFinal {}
