package dev.evenstep.games.football;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.dyn4j.geometry.Vector2;

/** A true game under test, whose seats stand still until they are told otherwise. */
final class Kickabout {
    final Setup setup;
    final Football game;
    final Ball ball;
    final List<Effect> effects = new ArrayList<>();
    final boolean[] away;
    int tick;
    boolean finished;

    private final List<Controls<Football>> controls = new ArrayList<>();

    Kickabout(int seats, long seed) {
        setup = Setup.of(Football.TYPE.rules().withSeats(seats), seed);
        game = Football.TYPE.create(setup);
        ball = game.ball();
        away = new boolean[seats];
        for (int seat = 0; seat < seats; seat++) {
            controls.add((game, input) -> {});
        }
    }

    static Kickabout ofBots(int seats, long seed) {
        var match = new Kickabout(seats, seed);
        match.controls.replaceAll(still -> Football.TYPE.bot());
        return match;
    }

    /** A match just after the whistle, with the players along a side wall and the ball loose in the centre. */
    static Kickabout cleared(int seats) {
        var match = new Kickabout(seats, 1);
        match.run(Football.KICK_OFF_TICKS);
        for (int seat = 0; seat < seats; seat++) {
            match.put(seat, 2 * seat - 8, 9);
        }
        match.effects.clear();
        return match;
    }

    Player put(int seat, double x, double y) {
        game.player(seat).lineUp(new Vector2(x, y));
        return game.player(seat);
    }

    /** Puts a player down with the ball at its feet. */
    Player putWithBall(int seat, double x, double y) {
        ball.stopAt(new Vector2(x + Team.of(seat).forward(), y));
        ball.give(seat);
        return put(seat, x, y);
    }

    void roll(double x, double y, double velocityX, double velocityY) {
        ball.release();
        ball.position.set(x, y);
        ball.velocity.set(velocityX, velocityY);
    }

    Kickabout hold(int seat, double x, double y, int buttons) {
        return control(seat, (game, input) -> Football.write(input, x, y, buttons));
    }

    Kickabout control(int seat, Controls<Football> with) {
        controls.set(seat, with);
        return this;
    }

    void run(int ticks) {
        for (int end = tick + ticks; tick < end; tick++) {
            var cells = new byte[game.seats()][];
            Arrays.setAll(cells, seat -> {
                var cell = new Cell(setup, seat, tick, 0, 3);
                controls.get(seat).read(game, cell);
                return away[seat] ? null : cell.bytes();
            });
            var row = new Row(tick, cells);
            game.step(row);
            effects.addAll(row.effects);
            finished |= row.finished;
        }
    }

    /** Returns whether {@code done} came true within {@code ticks}. */
    boolean runUntil(BooleanSupplier done, int ticks) {
        for (int i = 0; i < ticks && !done.getAsBoolean(); i++) {
            run(1);
        }
        return done.getAsBoolean();
    }

    List<Effect> effects(int kind) {
        return effects.stream().filter(effect -> effect.kind() == kind).toList();
    }
}
