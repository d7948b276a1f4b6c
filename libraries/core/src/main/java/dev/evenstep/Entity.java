package dev.evenstep;

import dev.evenstep.entity.EntityBase;
import dev.evenstep.internal.NotWovenException;

/**
 * Something that spawns, moves and dies in a game's {@link Entities}. In a mode with views, each member's copy of the game has those that
 * it {@link EntityGame#interest sees}, with the fields that are marked {@link Sent}.
 *
 * <p>Each class needs a constructor without arguments, by which a member makes its copy.
 */
public abstract class Entity extends EntityBase {
    /** The owner or the team of an entity that has none. */
    public static final int NONE = -1;

    /** It is in no game until {@link Entities#add}. */
    protected Entity() {}

    /**
     * A number that no other entity of the match has, such as for the value of an effect. It is negative for one that a member has only
     * predicted. A rollback may give it to another, so keep sprites by the entity itself.
     */
    @Override
    public final int id() {
        return super.id();
    }

    /** Whether it is among its game's entities. On a member, one that has gone out of sight is not. */
    @Override
    public final boolean isAlive() {
        return super.isAlive();
    }

    /** The seat that it belongs to, or {@link #NONE}. */
    @Override
    public final int owner() {
        return super.owner();
    }

    /** Gives it to a seat, or to {@link #NONE}. */
    @Override
    public final void owner(int seat) {
        super.owner(Limits.check("An entity's owner", seat, NONE, Limits.SEATS - 1));
    }

    /** A number of the game's own, or {@link #NONE}. */
    @Override
    public final int team() {
        return super.team();
    }

    /** Puts it on a team, of which there are up to 128, or on {@link #NONE}. */
    @Override
    public final void team(int team) {
        super.team(Limits.check("An entity's team", team, NONE, Limits.SEATS - 1));
    }

    /**
     * Where it is. The weaver takes that from a field {@code x}, or from a vector {@code position}, {@code pos} or {@code location}. Without
     * one it is NaN: the entity is nowhere, so it is never near anything.
     */
    @Override
    public double x() {
        return Double.NaN;
    }

    /** See {@link #x}. */
    @Override
    public double y() {
        return 0;
    }

    /** See {@link #x}. A flat game leaves it at 0. */
    @Override
    public double z() {
        return 0;
    }

    /** Of the circle or sphere that a query finds. With 0 no ray hits it. The weaver takes it from a field {@code radius}. */
    @Override
    public double radius() {
        return 0;
    }

    /** Visits the fields that members are sent: always the same, in the same order. The weaver writes it, unless you do. */
    @Override
    public void sent(SentFields f) {
        throw new NotWovenException(this, "sent");
    }
}
