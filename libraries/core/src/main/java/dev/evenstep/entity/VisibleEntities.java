package dev.evenstep.entity;

import dev.evenstep.Limits;
import java.util.Arrays;

/** The entities that one viewer sees, each with the version that is for that viewer and its priority. It is reused from tick to tick. */
public final class VisibleEntities {
    /** Never to be changed. */
    public static final VisibleEntities NONE = new VisibleEntities();

    private int[] ids = {};
    private int[] priorities = {};
    private int[] formerIndices = {};
    private byte[][] versions = {};
    private int size;
    private int bytes;

    /** It is empty at first. */
    public VisibleEntities() {}

    public VisibleEntities clear() {
        size = 0;
        bytes = 0;
        return this;
    }

    /** It leaves out what is beyond {@link Limits#SEEN_ENTITIES} or {@link Limits#SEEN_ENTITY_BYTES}. */
    public void add(int id, byte[] version, int priority) {
        add(id, version, version.length, priority, size);
    }

    /** For a caller that knows the version's {@code length}, so that it need not be fetched from memory, and the {@link #formerIndex}. */
    void add(int id, byte[] version, int length, int priority, int formerIndex) {
        if (size == Limits.SEEN_ENTITIES || bytes + length > Limits.SEEN_ENTITY_BYTES) {
            return;
        }
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, 2 * size + 16);
            priorities = Arrays.copyOf(priorities, ids.length);
            formerIndices = Arrays.copyOf(formerIndices, ids.length);
            versions = Arrays.copyOf(versions, ids.length);
        }
        ids[size] = id;
        priorities[size] = priority;
        formerIndices[size] = formerIndex;
        versions[size++] = version;
        bytes += length;
    }

    /** Of all its versions. */
    public int bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public int id(int index) {
        return ids[index];
    }

    /** It is the same array for as long as the viewer's version stays the same. */
    public byte[] version(int index) {
        return versions[index];
    }

    /** The index that the entity probably had in the viewer's previous list. It spares a search, but must be checked. */
    public int formerIndex(int index) {
        return formerIndices[index];
    }

    /** As {@link dev.evenstep.Viewable#priority}. */
    public int priority(int index) {
        return priorities[index];
    }
}
