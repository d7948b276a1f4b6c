package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.InputMultiplexer;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.TextField;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.Semaphore;

/**
 * Runs the command, and answers lines on standard input about its window, so that a test can read the screen and know
 * where to click. Each answer ends with an empty line.
 */
final class Spy {
    private static final Semaphore STALL = new Semaphore(0);

    private Spy() {}

    public static void main(String[] args) {
        var listener = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(Spy::obey));
        listener.setDaemon(true);
        listener.start();
        Main.main(args);
    }

    private static void obey(String order) {
        if (order.equals("resume")) {
            STALL.release();
        }
        if (Gdx.input == null || !(Gdx.input.getInputProcessor() instanceof InputMultiplexer input)) {
            System.out.println();
            return;
        }
        Gdx.app.postRunnable(() -> {
            if (order.equals("look")) {
                print(((Stage) input.getProcessors().peek()).getRoot());
            } else if (order.equals("clipboard")) {
                System.out.println(Gdx.app.getClipboard().getContents());
            } else if (order.startsWith("pad")) {
                FakePad.hold(order.substring("pad".length()).strip());
            }
            System.out.println();
            if (order.equals("stall")) {
                STALL.acquireUninterruptibly();
            }
        });
    }

    /** A line for each text, from the back to the front: the pixel at its middle, and its words. */
    private static void print(Actor actor) {
        String text = actor instanceof Label label
                ? label.getText().toString()
                : actor instanceof TextField field ? field.getText() : "";
        if (actor instanceof Group group) {
            // A page that is still fading in takes no clicks, so it is not there yet.
            if (group.getTouchable() != Touchable.disabled) {
                group.getChildren().forEach(Spy::print);
            }
        } else if (!text.isBlank() && actor.getWidth() > 0) {
            Vector2 middle = actor.localToScreenCoordinates(new Vector2(actor.getWidth() / 2, actor.getHeight() / 2));
            System.out.println((int) middle.x + " " + (int) middle.y + " " + text.replace('\n', ' '));
        }
    }
}
