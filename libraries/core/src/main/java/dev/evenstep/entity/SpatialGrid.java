package dev.evenstep.entity;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Entity;
import dev.evenstep.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A uniform grid over the entities' positions, built anew by a counting sort. It has about one cell for four entities, on the two axes along
 * which they are spread. The cells at its edges take whatever lies beyond, so a few strays do not make the others large.
 */
final class SpatialGrid {
    private static final int ENTITIES_PER_CELL = 4;
    private static final int SAMPLES = 32;
    private static final int AXES = 3;

    /** An entity's x, y, z and radius are side by side. */
    private static final int STRIDE = 4;

    private static final int END = -1;

    /** The columns or the rows. */
    private record Axis(int offset, double from, double cellsPerUnit, int cells) {
        int cellOf(double coordinate) {
            return Math.max(0, Math.min(cells - 1, (int) ((coordinate - from) * cellsPerUnit)));
        }
    }

    private int count;
    private Axis columns = new Axis(0, 0, 0, 1);
    private Axis rows = columns;
    private float largestRadius;

    // In the order of the store, without its gaps. An index that it gives out is into these.
    private @Nullable Entity[] entities = {};
    private int[] slots = {};
    private int[] ids = {};
    private float[] spheres = {};
    private int[] cells = {};
    private int[] nextOwned = {};
    private final int[] firstOwned = new int[Limits.SEATS];
    private final int[] lastOwned = new int[Limits.SEATS];

    /** The indices, cell by cell and row by row. */
    private int[] order = {};

    /** Where each cell starts in the {@link #order}. */
    private int[] cellStarts = {};

    void build(List<? extends @Nullable Entity> all) {
        read(all);
        chooseCells();
        int cellCount = columns.cells * rows.cells;
        if (cellStarts.length < cellCount + 2) {
            cellStarts = new int[2 * cellCount + 2];
        }
        Arrays.fill(cellStarts, 0, cellCount + 2, 0);
        for (int i = 0; i < count; i++) {
            cells[i] = rows.cellOf(spheres[STRIDE * i + rows.offset]) * columns.cells
                    + columns.cellOf(spheres[STRIDE * i + columns.offset]);
            cellStarts[cells[i] + 2]++;
        }
        for (int cell = 2; cell < cellCount + 2; cell++) {
            cellStarts[cell] += cellStarts[cell - 1];
        }
        // Each count moves on from its cell's start to the next cell's, where it belongs.
        for (int i = 0; i < count; i++) {
            order[cellStarts[cells[i] + 1]++] = i;
        }
    }

    private void read(List<? extends @Nullable Entity> all) {
        if (entities.length < all.size()) {
            int capacity = all.size() + all.size() / 2;
            entities = new Entity[capacity];
            slots = new int[capacity];
            ids = new int[capacity];
            order = new int[capacity];
            spheres = new float[STRIDE * capacity];
            cells = new int[capacity];
            nextOwned = new int[capacity];
        }

        Arrays.fill(firstOwned, END);
        int found = 0;
        float largest = 0;
        for (int i = 0; i < all.size(); i++) {
            Entity entity = all.get(i);
            if (entity != null) {
                float radius = (float) entity.radius();
                entities[found] = entity;
                slots[found] = ((EntityBase) entity).slot();
                ids[found] = entity.id();
                spheres[STRIDE * found] = (float) entity.x();
                spheres[STRIDE * found + 1] = (float) entity.y();
                spheres[STRIDE * found + 2] = (float) entity.z();
                spheres[STRIDE * found + AXES] = radius;
                largest = Math.max(largest, radius);
                if (entity.owner() != Entity.NONE) {
                    appendOwned(entity.owner(), found);
                }
                found++;
            }
        }
        count = found;
        largestRadius = largest;
    }

    private void appendOwned(int seat, int index) {
        if (firstOwned[seat] == END) {
            firstOwned[seat] = index;
        } else {
            nextOwned[lastOwned[seat]] = index;
        }
        lastOwned[seat] = index;
        nextOwned[index] = END;
    }

    private void chooseCells() {
        double[] x = extent(0);
        double[] y = extent(1);
        double[] z = extent(2);
        boolean isUpright = z[1] > y[1];
        double[] second = isUpright ? z : y;
        int wanted = Math.max(1, count / ENTITIES_PER_CELL);
        double ideal = Math.max(Math.sqrt(x[1] * second[1] / wanted), Math.max(x[1], second[1]) / wanted);
        // Cells on a lattice of powers of two rarely move from one tick to the next, so queries find their entities in
        // much the same order.
        double side = ideal > 0 && Double.isFinite(ideal) ? Math.scalb(1.0, Math.getExponent(ideal * Math.sqrt(2))) : 0;
        columns = axis(0, x, side);
        rows = axis(isUpright ? 2 : 1, second, side);
    }

    private static Axis axis(int offset, double[] extent, double side) {
        return side > 0
                ? new Axis(offset, side * Math.floor(extent[0] / side), 1 / side, 2 + (int) (extent[1] / side))
                : new Axis(offset, 0, 0, 1);
    }

    /** Where most of the entities begin on an axis, and how far they reach from there, judged by a sample without its extremes. */
    private double[] extent(int offset) {
        var sample = new float[Math.min(count, SAMPLES)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = spheres[STRIDE * (int) ((long) i * count / sample.length) + offset];
        }
        // Those of entities that are nowhere come last.
        Arrays.sort(sample);
        int end = sample.length;
        while (end > 0 && Float.isNaN(sample[end - 1])) {
            end--;
        }
        int ignored = end < SAMPLES / 2 ? 0 : 1;
        return end == 0
                ? new double[2]
                : new double[] {sample[ignored], (double) sample[end - 1 - ignored] - sample[ignored]};
    }

    /** Gives the index of each entity whose centre is within {@code reach} of a point on each axis, and of some that are a little further. */
    void forEachInBox(double[] centre, double[] reach, IntConsumer action) {
        int firstColumn = columns.cellOf(centre[columns.offset] - reach[columns.offset]);
        int lastColumn = columns.cellOf(centre[columns.offset] + reach[columns.offset]);
        int lastRow = rows.cellOf(centre[rows.offset] + reach[rows.offset]);
        for (int row = rows.cellOf(centre[rows.offset] - reach[rows.offset]); row <= lastRow; row++) {
            int end = cellStarts[row * columns.cells + lastColumn + 1];
            for (int at = cellStarts[row * columns.cells + firstColumn]; at < end; at++) {
                action.accept(order[at]);
            }
        }
    }

    void forEachOwned(int seat, Consumer<EntityBase> action) {
        for (int i = firstOwned[seat]; i != END; i = nextOwned[i]) {
            if (isAlive(i)) {
                action.accept(requireNonNull(entities[i]));
            }
        }
    }

    /** Whether the entity of that index has not been removed since this was built. A pooled object that has been added again has another id. */
    boolean isAlive(int index) {
        Entity entity = requireNonNull(entities[index]);
        return entity.isAlive() && entity.id() == ids[index];
    }

    int size() {
        return count;
    }

    Entity entity(int index) {
        return requireNonNull(entities[index]);
    }

    /** Its slot among the {@link PublishedEntities}, as it was when this was built. */
    int slot(int index) {
        return slots[index];
    }

    /** Of axis 0, 1 or 2. */
    float coordinate(int index, int axis) {
        return spheres[STRIDE * index + axis];
    }

    float radius(int index) {
        return spheres[STRIDE * index + AXES];
    }

    double distanceSquared(int index, double x, double y, double z) {
        double dx = spheres[STRIDE * index] - x;
        double dy = spheres[STRIDE * index + 1] - y;
        double dz = spheres[STRIDE * index + 2] - z;
        return dx * dx + dy * dy + dz * dz;
    }

    float largestRadius() {
        return largestRadius;
    }
}
