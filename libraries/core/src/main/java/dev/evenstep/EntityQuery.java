package dev.evenstep;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Searches a game's {@link Entities} as they were at one moment. It finds only those that are still alive, and is valid for one tick. */
public interface EntityQuery<T extends Entity> {
    /** What a ray has met first, and how far from its start. */
    record Hit<T extends Entity>(T entity, double distance) {}

    /** Those that reach to within {@code radius} of a point. */
    List<T> near(double x, double y, double z, double radius);

    /** The others that reach to within {@code radius} of where {@code centre} is now. */
    default List<T> near(Entity centre, double radius) {
        List<T> found = near(centre.x(), centre.y(), centre.z(), radius);
        found.remove(centre);
        return found;
    }

    /** The first of the {@code targets} on a ray, which goes for {@code range} in a direction of any length. */
    Optional<Hit<T>> raycast(
            double x, double y, double z, double dx, double dy, double dz, double range, Predicate<? super T> targets);

    /** The first other entity on a flat ray, from where {@code from} is now, at an angle in radians. */
    default Optional<Hit<T>> raycast(Entity from, double angle, double range) {
        return raycast(
                from.x(),
                from.y(),
                from.z(),
                StrictMath.cos(angle),
                StrictMath.sin(angle),
                0,
                range,
                each -> each != from);
    }
}
