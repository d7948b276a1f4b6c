package dev.evenstep.examples.shooter;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import java.util.Comparator;
import java.util.Optional;

/** Roams, and fires at the nearest thing in sight, with an aim that wavers. */
final class ShooterBot implements Controls<Shooter> {
    private static final float REACH = 11;

    private final Dice dice;
    private int x;
    private int y;
    private float error;

    ShooterBot(Setup setup, int seat) {
        dice = new Dice(setup.seed() + seat);
    }

    @Override
    public void read(Shooter game, InputWriter input) {
        Hero own = game.heroes[input.seat()];
        if (dice.nextInt(40) == 0 || !Walls.isFree(own.position.x + x, own.position.y + y, own.radius)) {
            x = dice.nextInt(3) - 1;
            y = dice.nextInt(3) - 1;
        }
        error = dice.nextInt(12) == 0 ? (float) (dice.nextDouble() - 0.5) / 2 : error;
        Optional<Vector2> target = game.things.current().near(own, REACH).stream()
                .filter(other -> other.radius() > 0 && Walls.isClear(own.position, other.position))
                .map(other -> other.position.cpy().sub(own.position))
                .min(Comparator.comparingDouble(Vector2::len2));
        float aim = target.map(way -> way.angleRad() + error).orElse(new Vector2(x, y).angleRad());
        Hero.writeInput(
                input,
                x,
                y,
                target.isPresent(),
                target.filter(way -> way.len() > 2 * Rocket.BLAST).isPresent(),
                aim);
    }
}
