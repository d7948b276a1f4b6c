package dev.evenstep.entity;

import dev.evenstep.EntityGame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The authority's end of a game's entities. It follows those that some member sees, and gives each viewer its list. It runs the game's code. */
public final class EntityPublisher {
    private static final int SAMPLES_PER_SECOND = 60;

    private final EntityGame game;
    private final EntityStore<?> store;
    private final int tickRate;
    private final PublishedEntities published;

    /** By the seats of one member, or by none for the spectators. */
    private final Map<List<Integer>, InterestQuery> viewers = new HashMap<>();

    private int tick;
    private int queries;

    public EntityPublisher(EntityGame game, int tickRate, int tick) {
        this.game = game;
        this.tickRate = tickRate;
        this.tick = tick;
        store = game.entities();
        published = new PublishedEntities(store.kinds(), tickRate / 2);
    }

    static int ticksPerSample(int tickRate) {
        return (tickRate + SAMPLES_PER_SECOND - 1) / SAMPLES_PER_SECOND;
    }

    /** For the successor of an elected authority, whose game lacks some of the match's ticks. */
    public void skipLostIds() {
        store.skipTo(tick);
    }

    /** The game has had {@code tick} ticks. */
    public void afterStep(int tick, boolean isLast) {
        this.tick = tick;
        published.afterStep(tick, tick - tickRate, tick % ticksPerSample(tickRate) == 0, isLast);
        if (tick % tickRate == 0) {
            viewers.values().removeIf(viewer -> tick - viewer.tick() > tickRate);
        }
    }

    /** What a member with those seats sees, or with none a spectator. It is valid until the next step. */
    public VisibleEntities visibleTo(List<Integer> seats) {
        InterestQuery viewer = viewers.computeIfAbsent(seats, any -> new InterestQuery(store, published, seats));
        if (viewer.tick() != tick) {
            viewer.run(game, ++queries, tick);
        }
        return viewer.visible();
    }

    /** About how much memory it takes. */
    public long heldBytes() {
        return published.heldBytes();
    }
}
