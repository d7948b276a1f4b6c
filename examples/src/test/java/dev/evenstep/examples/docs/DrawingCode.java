package dev.evenstep.examples.docs;

import dev.evenstep.Effect;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Scene;
import dev.evenstep.Smoothing;
import dev.evenstep.Viewing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Transform;

/** The code of docs/drawing.md. */
abstract class DrawingCode implements Events {
    static final int KILL = 1;

    static final class Ship {
        float x;
        float y;
        float heading;
    }

    abstract static class Arena implements Game {
        final List<Ship> ships = new ArrayList<>();
        final List<Body> crates = new ArrayList<>();
        final int[] paddles = new int[2];
    }

    final Netplay<Arena> net;
    final Events sounds = Events.NONE;
    Optional<Viewing<Arena>> killCam = Optional.empty();

    final Smoothing<Arena> smooth = new Smoothing<>(4, (game, marks) -> {
        for (Ship ship : game.ships) marks.mark(ship, ship.x, ship.y).degrees(ship.heading);
        for (int seat = 0; seat < 2; seat++) marks.mark(seat, 0, game.paddles[seat]);
        for (Body crate : game.crates) {
            Transform at = crate.getTransform();
            marks.mark(crate, at.getTranslationX(), at.getTranslationY()).radians(at.getRotationAngle());
        }
    });

    DrawingCode(Netplay<Arena> net) {
        this.net = net;
    }

    abstract void drawShip(float x, float y, float angle);

    abstract void draw(Scene<Arena> scene);

    void drawSmoothly() {
        net.update();
        smooth.update(net);
        for (Ship ship : net.game().ships) {
            Smoothing.Pose pose = smooth.of(ship);
            drawShip(pose.x(), pose.y(), pose.angle());
        }
    }

    static void choose(Options options) {
        options.runAhead(2);
        options.instantReplay(Duration.ofSeconds(10));
    }

    @Override
    public void confirmed(Effect effect) {
        if (effect.kind() == KILL) killCam = net.instantReplay(Duration.ofSeconds(3), sounds);
    }

    void render() {
        net.update();
        killCam = killCam.filter(replay -> !replay.isOver());
        killCam.ifPresent(Viewing::update);
        draw(killCam.isPresent() ? killCam.get() : net);
    }
}
