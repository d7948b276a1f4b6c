package dev.evenstep.testkit.invariants;

import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.Interest;
import dev.evenstep.Sent;
import dev.evenstep.Viewable;
import dev.evenstep.entity.EntityLayout;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.testkit.Violation;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out what one viewer may see by looking at every entity, and holds the authority's own answer to that. */
public final class InterestOracle implements Interest {
    /** The tenth that {@link Interest#near} allows. */
    private static final double HYSTERESIS = 1.1;

    /** The spatial index has floats. */
    private static final double ROUNDING = 1e-3;

    // Each holds one more than the number.
    private static final int OWNER_WORD = 1;
    private static final int TEAM_WORD = 2;

    private final EntityGame game;
    private final int seat;
    private final Set<Integer> allowed = new HashSet<>();
    private final Set<Integer> required = new HashSet<>();
    private final Set<Integer> teams = new HashSet<>();

    public InterestOracle(EntityGame game, int seat) {
        this.game = game;
        this.seat = seat;
        if (seat == Viewable.SPECTATOR) {
            game.spectatorInterest(this);
        } else {
            game.interest(seat, this);
        }
    }

    public void check(VisibleEntities visible) {
        var ids = new HashSet<Integer>();
        IntStream.range(0, visible.size()).forEach(i -> ids.add(visible.id(i)));
        require(allowed.containsAll(ids), "is shown an entity that it may not see");
        require(ids.containsAll(required), "is not shown an entity that it sees");
        List<EntityLayout> layouts = EntityLayout.allOf(game.entities());
        for (int i = 0; i < visible.size(); i++) {
            try {
                checkFields(visible.version(i), EntityLayout.of(visible.version(i), layouts), ids);
            } catch (MalformedException e) {
                require(false, "is shown " + e.getMessage());
            }
        }
    }

    private void checkFields(byte[] version, EntityLayout layout, Set<Integer> seenIds) {
        IntBuffer words = ByteBuffer.wrap(version).asIntBuffer();
        boolean owns = seat != Viewable.SPECTATOR && words.get(OWNER_WORD) - 1 == seat;
        boolean isOnTeam = owns || (words.get(TEAM_WORD) > 0 && teams.contains(words.get(TEAM_WORD) - 1));
        for (EntityLayout.Word word : layout.words()) {
            int value = words.get();
            boolean isForIt = word.audience() == Sent.Audience.EVERYONE
                    || (word.audience() == Sent.Audience.TEAM ? isOnTeam : owns);
            if (value != 0 && (!isForIt || (word.isReference() && !seenIds.contains(value)))) {
                require(false, "is shown " + layout.name() + "." + word.name() + ", which it may not see");
            }
        }
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw new Violation(
                    Violation.Invariant.TRUE_VIEWS,
                    (seat == Viewable.SPECTATOR ? "a spectator " : "seat " + seat + " ") + problem);
        }
    }

    @Override
    public Interest all() {
        game.entities().forEach(this::always);
        return this;
    }

    @Override
    public Interest always(@Nullable Entity entity) {
        if (entity != null && entity.isAlive()) {
            allowed.add(entity.id());
            required.add(entity.id());
        }
        return this;
    }

    @Override
    public Interest near(double x, double y, double z, double radius, Predicate<Entity> rule) {
        for (Entity entity : game.entities()) {
            double dx = entity.x() - x;
            double dy = entity.y() - y;
            double dz = entity.z() - z;
            double distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
            if (distance <= HYSTERESIS * radius * (1 + ROUNDING) && rule.test(entity)) {
                allowed.add(entity.id());
                always(distance <= radius * (1 - ROUNDING) ? entity : null);
            }
        }
        return this;
    }

    @Override
    public Interest predicts(@Nullable Entity entity) {
        return always(entity);
    }

    @Override
    public Interest predictsItsOwn() {
        game.entities().forEach(entity -> always(seat != Viewable.SPECTATOR && entity.owner() == seat ? entity : null));
        return this;
    }

    @Override
    public Interest onTeam(int team) {
        teams.add(team);
        return this;
    }
}
