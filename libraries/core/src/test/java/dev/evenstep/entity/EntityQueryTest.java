package dev.evenstep.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenstep.Dice;
import dev.evenstep.Entities;
import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.EntityQuery;
import dev.evenstep.Events;
import dev.evenstep.Interest;
import dev.evenstep.SentFields;
import dev.evenstep.Tick;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EntityQueryTest {
    private static final class Ball extends Entity {
        final double[] at = new double[3];
        final double[] speed = new double[3];

        @Override
        public double x() {
            return at[0];
        }

        @Override
        public double y() {
            return at[1];
        }

        @Override
        public double z() {
            return at[2];
        }

        @Override
        public double radius() {
            return 0.5;
        }

        @Override
        public void sent(SentFields f) {
            at[0] = f.smooth("x", at[0], 0.01, 1);
        }

        /** From a point, that many ticks ago. */
        double distance(double[] point, double ticks) {
            return Math.sqrt(IntStream.range(0, 3)
                    .mapToDouble(axis -> Math.pow(at[axis] - ticks * speed[axis] - point[axis], 2))
                    .sum());
        }
    }

    @Test
    void aPooledObjectThatIsAddedAgainIsAnotherEntity() {
        var game = new Pitch();
        Ball ball = game.balls.add(new Ball());
        ball.owner(0);
        var events = new ArrayList<Consumer<Events>>();
        var finder = new EntityEvents(events::add);
        finder.update(game);
        EntityStore.beginTick(game.balls, PositionHistory.NONE);
        game.balls.remove(ball);
        game.balls.add(ball);

        assertThat(game.balls.current().near(0, 0, 0, 1)).isEmpty();
        assertThat(game.balls.ownedBy(0)).isEmpty();
        finder.update(game);
        assertThat(events).as("entered, left and entered").hasSize(3);
    }

    @Test
    void aViewerIsNotToldForHowLongAnEntityHasHeldItsCourse() {
        var game = new Pitch();
        Ball ball = game.balls.add(new Ball());
        var publisher = new EntityPublisher(game, 60, 0);
        for (int tick = 1; tick <= 300; tick++) {
            ball.at[0] += 0.25;
            EntityStore.endTick(game.balls);
            publisher.afterStep(tick, false);
            publisher.visibleTo(List.of());
        }
        IntFunction<Integer> anchorFor = seat -> {
            byte[] version =
                    publisher.visibleTo(seat < 0 ? List.of() : List.of(seat)).version(0);
            return ByteBuffer.wrap(version).getInt(version.length - Integer.BYTES);
        };

        assertThat(anchorFor.apply(-1)).isLessThan(5);
        assertThat(anchorFor.apply(0)).isEqualTo(300);
    }

    private static final class Pitch implements EntityGame {
        final Entities<Ball> balls = new Entities<>(List.of(Ball::new));

        @Override
        public void step(Tick tick) {}

        @Override
        public Entities<Ball> entities() {
            return balls;
        }

        @Override
        public void interest(int seat, Interest sees) {
            sees.all();
        }

        @Override
        public void spectatorInterest(Interest sees) {
            sees.all();
        }
    }

    /** Worlds that are flat, upright, solid or a line, with a stray far away. */
    @Property(seed = "1", tries = 60)
    void aRewoundQueryFindsWhatLookingAtEachFinds(@ForAll long seed) {
        var dice = new Dice(seed);
        double[] spread = DoubleStream.generate(() -> dice.nextInt(3) == 0 ? 0 : 60.0)
                .limit(3)
                .toArray();
        var balls = new Entities<Ball>();
        for (int left = 1 + dice.nextInt(400); left > 0; left--) {
            Ball ball = balls.add(new Ball());
            Arrays.setAll(ball.at, axis -> spread[axis] * dice.nextDouble());
            Arrays.setAll(ball.speed, axis -> spread[axis] * (dice.nextDouble() - 0.5) / 100);
        }
        balls.add(new Ball()).at[0] = 1e6;
        for (int tick = 31 + dice.nextInt(40); tick > 0; tick--) {
            EntityStore.beginTick(balls, PositionHistory.at(60));
            balls.forEach(ball -> Arrays.setAll(ball.at, axis -> ball.at[axis] + ball.speed[axis]));
            EntityStore.endTick(balls);
        }
        double ticks = dice.nextInt(3) == 0 ? 0 : 28 * dice.nextDouble();
        EntityQuery<Ball> query = ((EntityStore<Ball>) balls).rewound(ticks);
        Ball target = balls.iterator().next();
        double[] point = IntStream.range(0, 3)
                .mapToDouble(axis -> spread[axis] * dice.nextDouble() + 1)
                .toArray();

        List<Ball> found = query.near(point[0], point[1], point[2], 10);
        balls.forEach(ball -> assertThat(found.contains(ball)).isEqualTo(ball.distance(point, ticks) <= 10.5));
        double[] way = IntStream.range(0, 3)
                .mapToDouble(axis -> target.at[axis] - ticks * target.speed[axis] - point[axis])
                .toArray();
        assertThat(query.raycast(
                        point[0],
                        point[1],
                        point[2],
                        way[0],
                        way[1],
                        way[2],
                        Double.POSITIVE_INFINITY,
                        ball -> ball == target))
                .hasValueSatisfying(hit -> assertThat(hit.distance())
                        .isCloseTo(Math.max(0, target.distance(point, ticks) - 0.5), within(1e-3)));
        assertThat(query.raycast(point[0], point[1], point[2], -way[0], -way[1], -way[2], 100, ball -> ball == target))
                .isEmpty();
    }
}
