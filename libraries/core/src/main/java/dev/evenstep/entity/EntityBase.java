package dev.evenstep.entity;

import dev.evenstep.Entity;
import dev.evenstep.Fields;
import dev.evenstep.SentFields;
import dev.evenstep.graph.Checkpoint;
import dev.evenstep.graph.FieldVisitor;
import org.jspecify.annotations.Nullable;

/** What the engine keeps in each {@link Entity}. That class documents the public methods. */
public abstract class EntityBase {
    static final int NOT_STORED = -1;

    private int id;
    private int index = NOT_STORED;
    private int owner = Entity.NONE;
    private int team = Entity.NONE;

    /** Its store's age when it was added. */
    private int bornAt;

    /** See {@link PositionHistory}. */
    private float @Nullable [] history;

    // These are no part of the state: the first is for the authority, and the second for a member's copy.
    private int slot = PublishedEntities.NO_SLOT;
    private @Nullable ShownEntity shown;

    protected EntityBase() {}

    /** See {@link dev.evenstep.Entity#id}. */
    public int id() {
        return id;
    }

    /** See {@link dev.evenstep.Entity#isAlive}. */
    public boolean isAlive() {
        return index != NOT_STORED;
    }

    /** See {@link dev.evenstep.Entity#owner()}. */
    public int owner() {
        return owner;
    }

    /** See {@link dev.evenstep.Entity#owner(int)}. */
    public void owner(int seat) {
        owner = seat;
    }

    /** See {@link dev.evenstep.Entity#team()}. */
    public int team() {
        return team;
    }

    /** See {@link dev.evenstep.Entity#team(int)}. */
    public void team(int team) {
        this.team = team;
    }

    /** See {@link dev.evenstep.Entity#x}. */
    public abstract double x();

    /** See {@link dev.evenstep.Entity#y}. */
    public abstract double y();

    /** See {@link dev.evenstep.Entity#z}. */
    public abstract double z();

    /** See {@link dev.evenstep.Entity#radius}. */
    public abstract double radius();

    /** See {@link dev.evenstep.Entity#sent}. */
    public abstract void sent(SentFields f);

    /** A pooled object starts a new life here. */
    final void begin(int id, int bornAt) {
        this.id = id;
        this.bornAt = bornAt;
        history = null;
    }

    final int index() {
        return index;
    }

    final void index(int index) {
        this.index = index;
    }

    final int bornAt() {
        return bornAt;
    }

    final float @Nullable [] history() {
        return history;
    }

    final void history(float[] history) {
        this.history = history;
    }

    final int slot() {
        return slot;
    }

    final void slot(int slot) {
        this.slot = slot;
    }

    final @Nullable ShownEntity shown() {
        return shown;
    }

    final void shown(@Nullable ShownEntity shown) {
        this.shown = shown;
    }

    /** For a hand-written state. */
    final void engineFields(Fields f, int knownId) {
        id = knownId;
        owner = f.int32("owner()", owner);
        team = f.int32("team()", team);
        bornAt = f.int32("bornAt", bornAt);
        history = PositionHistory.fields(f, history);
    }

    // A woven subclass calls these three before it visits its own fields.

    protected void wovenSave(Checkpoint checkpoint) {
        int at = checkpoint.nextNumbers(2);
        checkpoint.numbers()[at] = (long) id << Integer.SIZE | Integer.toUnsignedLong(index);
        checkpoint.numbers()[at + 1] =
                (long) bornAt << Integer.SIZE | (owner & 0xffffL) << Short.SIZE | (team & 0xffffL);
        at = checkpoint.nextReferences(1);
        checkpoint.references()[at] = history;
        checkpoint.enqueueUnwoven(history);
    }

    protected void wovenRestore(Checkpoint checkpoint) {
        int at = checkpoint.nextNumbers(2);
        long[] numbers = checkpoint.numbers();
        id = (int) (numbers[at] >> Integer.SIZE);
        index = (int) numbers[at];
        bornAt = (int) (numbers[at + 1] >> Integer.SIZE);
        owner = (short) (numbers[at + 1] >> Short.SIZE);
        team = (short) numbers[at + 1];
        history = (float[]) checkpoint.references()[checkpoint.nextReferences(1)];
    }

    protected void wovenVisit(FieldVisitor visitor) {
        id = visitor.int32("id()", id);
        index = visitor.int32("index", index);
        owner = visitor.int32("owner()", owner);
        team = visitor.int32("team()", team);
        bornAt = visitor.int32("bornAt", bornAt);
        history = (float[]) visitor.reference("history", history);
    }
}
