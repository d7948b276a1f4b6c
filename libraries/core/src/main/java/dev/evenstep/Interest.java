package dev.evenstep;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects which entities a member sees. It sees no others, and learns nothing of them. */
public interface Interest {
    /** Every entity. */
    Interest all();

    /** One entity, wherever it is. It does nothing for null or a dead one. */
    Interest always(@Nullable Entity entity);

    /** Those within {@code radius} of an entity, itself too. One that is seen stays so until it is a tenth further. */
    default Interest near(Entity centre, double radius) {
        return near(centre, radius, entity -> true);
    }

    /** Those of them that a rule of the game's allows, such as a line of sight. */
    default Interest near(Entity centre, double radius, Predicate<Entity> rule) {
        return near(centre.x(), centre.y(), centre.z(), radius, rule);
    }

    /** The same, round a point. */
    Interest near(double x, double y, double z, double radius, Predicate<Entity> rule);

    /** One entity that the member's {@link Viewable#predict} moves. It is sent exactly, and in every view. */
    Interest predicts(@Nullable Entity entity);

    /** Predicts all that the seat owns, such as its hero and its bullets. */
    Interest predictsItsOwn();

    /** The member gets the fields that are for this team, of the entities that it sees. */
    Interest onTeam(int team);
}
