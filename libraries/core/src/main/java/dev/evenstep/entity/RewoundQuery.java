package dev.evenstep.entity;

import dev.evenstep.Entity;
import dev.evenstep.EntityQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;

/** Finds candidates in the spatial index as it is now, and then tests each where it was at an earlier moment. */
record RewoundQuery<T extends Entity>(EntityStore<T> store, PositionHistory.Moment moment) implements EntityQuery<T> {
    /** Stands for an endless range. The middle of a longer ray would be too coarse a number to place its start. */
    private static final double MAX_RANGE = 1e9;

    /** What is searched for. It is given the way from the query's point to the centre of a sphere. */
    private interface Shape {
        /** How far from the point it meets that sphere; NaN if it does not. */
        double distanceTo(double x, double y, double z, double radius);
    }

    @Override
    public List<T> near(double x, double y, double z, double radius) {
        var found = new ArrayList<T>();
        double[] point = {x, y, z};
        Shape sphere = (toX, toY, toZ, own) ->
                toX * toX + toY * toY + toZ * toZ <= (radius + own) * (radius + own) ? 0 : Double.NaN;
        search(point, point, new double[] {radius, radius, radius}, sphere, (entity, distance) -> found.add(entity));
        return found;
    }

    @Override
    public Optional<Hit<T>> raycast(
            double x, double y, double z, double dx, double dy, double dz, double range, Predicate<? super T> targets) {
        double length = Math.sqrt(dx * dx + dy * dy + dz * dz);
        double[] unit = {dx / length, dy / length, dz / length};
        double half = Math.min(range, MAX_RANGE) / 2;
        var hits = new ArrayList<Hit<T>>();
        double[] middle = {x + half * unit[0], y + half * unit[1], z + half * unit[2]};
        double[] reach = {Math.abs(half * unit[0]), Math.abs(half * unit[1]), Math.abs(half * unit[2])};
        Shape ray = (toX, toY, toZ, radius) -> {
            double along = toX * unit[0] + toY * unit[1] + toZ * unit[2];
            // Half of the chord that the ray's line cuts from the sphere. It is NaN if the line misses.
            double halfChord = Math.sqrt(radius * radius - (toX * toX + toY * toY + toZ * toZ - along * along));
            return radius > 0 && along + halfChord >= 0 && along - halfChord <= range
                    ? Math.max(0, along - halfChord)
                    : Double.NaN;
        };
        search(new double[] {x, y, z}, middle, reach, ray, (entity, distance) -> {
            if (targets.test(entity)) {
                hits.add(new Hit<>(entity, distance));
            }
        });
        return hits.stream().min(Comparator.comparingDouble(Hit::distance));
    }

    /** The shape lies within {@code reach} of {@code middle} on each axis. */
    private void search(double[] point, double[] middle, double[] reach, Shape shape, ObjDoubleConsumer<T> found) {
        SpatialGrid grid = store.grid();
        double further = grid.largestRadius() + moment.margin();
        grid.forEachInBox(middle, new double[] {reach[0] + further, reach[1] + further, reach[2] + further}, index -> {
            // The index alone rules out most, which spares fetching their histories.
            double atBest = shape.distanceTo(
                    grid.coordinate(index, 0) - point[0],
                    grid.coordinate(index, 1) - point[1],
                    grid.coordinate(index, 2) - point[2],
                    grid.radius(index) + moment.margin());
            EntityBase entity = grid.entity(index);
            if (!Double.isNaN(atBest) && grid.isAlive(index) && entity.bornAt() <= moment.time()) {
                double distance = shape.distanceTo(
                        moment.coordinate(grid, index, 0) - point[0],
                        moment.coordinate(grid, index, 1) - point[1],
                        moment.coordinate(grid, index, 2) - point[2],
                        grid.radius(index));
                if (!Double.isNaN(distance)) {
                    found.accept(store.cast(entity), distance);
                }
            }
        });
    }
}
