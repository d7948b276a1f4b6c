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
import java.util.Arrays;
import java.util.concurrent.Semaphore;

/**
 * Runs the main class that its first argument names, and answers lines on standard input about its window, so that a test can read the screen and know
 * where to click. An answer's lines are marked, to tell them from what the program prints.
 */
final class Spy {
    static final String ANSWER = "spy: ";
    static final String END = "spy ends";

    private static final Semaphore STALL = new Semaphore(0);

    private Spy() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        var listener = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(Spy::obey));
        listener.setDaemon(true);
        listener.start();
        Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object)
                Arrays.copyOfRange(args, 1, args.length));
    }

    private static void obey(String order) {
        if (order.equals("resume")) {
            STALL.release();
        }
        if (Gdx.input == null || !(Gdx.input.getInputProcessor() instanceof InputMultiplexer input)) {
            System.out.println(END);
            return;
        }
        Gdx.app.postRunnable(() -> {
            if (order.equals("look")) {
                print(((Stage) input.getProcessors().peek()).getRoot());
            } else if (order.equals("clipboard")) {
                System.out.println(ANSWER + Gdx.app.getClipboard().getContents());
            } else if (order.startsWith("pad")) {
                FakePad.hold(order.substring("pad".length()).strip());
            }
            System.out.println(END);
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
            System.out.println(ANSWER + (int) middle.x + " " + (int) middle.y + " " + text.replace('\n', ' '));
        }
    }
}
