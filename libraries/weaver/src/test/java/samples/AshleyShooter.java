package samples;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.ComponentMapper;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.Pool;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;

/** Ships that fire pooled bullets. Which component and which family is first used depends on the input. */
public final class AshleyShooter implements Game {
    public static final GameType<AshleyShooter> TYPE = SampleBot.type("ashley", AshleyShooter::new, Mode.values());

    private static final ComponentMapper<Motion> MOTION = ComponentMapper.getFor(Motion.class);

    public static final class Motion implements Component, Pool.Poolable {
        final Vector2 position = new Vector2();
        final Vector2 velocity = new Vector2();

        @Override
        public void reset() {
            position.setZero();
        }
    }

    public static final class Fuse implements Component {
        int ticksLeft;
        Entity owner;
    }

    public static final class Shield implements Component {}

    private final PooledEngine engine = new PooledEngine();
    private final Array<Entity> ships = new Array<>();
    private final ObjectIntMap<Entity> expired = new ObjectIntMap<>();
    private long digest;

    AshleyShooter(Setup setup) {
        engine.addSystem(new IteratingSystem(Family.all(Motion.class).get()) {
            @Override
            protected void processEntity(Entity entity, float seconds) {
                MOTION.get(entity).position.mulAdd(MOTION.get(entity).velocity, seconds);
            }
        });
        while (ships.size < setup.seats()) {
            ships.add(spawn());
        }
    }

    private Entity spawn() {
        Entity entity = engine.createEntity().add(engine.createComponent(Motion.class));
        engine.addEntity(entity);
        return entity;
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < ships.size; seat++) {
            int keys = tick.input(seat).getByte() & 0xff;
            Entity ship = ships.get(seat);
            MOTION.get(ship).velocity.set(1, 0).rotateDeg(keys);
            if (keys % 3 == 1 && tick.number() % 4 == 0) {
                Fuse fuse = engine.createComponent(Fuse.class);
                fuse.ticksLeft = keys % 30;
                fuse.owner = ship;
                MOTION.get(spawn().add(fuse))
                        .velocity
                        .set(MOTION.get(ship).velocity)
                        .scl(9);
            } else if (keys % 5 == 1 && ship.remove(Shield.class) == null) {
                ship.add(engine.createComponent(Shield.class));
                digest += engine.getEntitiesFor(
                                Family.all(Shield.class).exclude(Fuse.class).get())
                        .size();
            }
        }
        if (tick.number() > 20) {
            burnFuses(tick);
        }
        engine.update(1 / 60f);
        expired.keys().forEach(ship -> digest = 31 * digest + ships.indexOf(ship, true));
    }

    private void burnFuses(Tick tick) {
        for (Entity bullet : engine.getEntitiesFor(Family.all(Fuse.class).get()).toArray(Entity.class)) {
            Fuse fuse = bullet.getComponent(Fuse.class);
            if (fuse.ticksLeft-- == 0) {
                tick.emit(0, ships.indexOf(fuse.owner, true), expired.getAndIncrement(fuse.owner, 0, 1));
                engine.removeEntity(bullet);
            }
        }
    }
}
