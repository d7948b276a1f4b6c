package dev.evenstep.state;

import dev.evenstep.Text;
import java.util.regex.Pattern;

/** Describes what a game's code threw. */
public final class GameFailureFormatter {
    /** The JDK's classes, and those of the engine that a game calls. */
    private static final Pattern NOT_THE_GAME = Pattern.compile(
            "(java|jdk|sun)\\..*|dev\\.evenstep\\.([A-Z]|(internal|rollback|state|input|match|replication)\\.).*");

    private GameFailureFormatter() {}

    /** One line about what the game's code threw, in {@code step} or anywhere else, and where. It fits an ending's message. */
    public static String describe(Throwable caught) {
        Throwable thrown = GameException.unwrap(caught);
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!NOT_THE_GAME.matcher(frame.getClassName()).matches()) {
                String place = Text.clean(frame.getFileName() + ":" + frame.getLineNumber(), 50);
                return Text.clean(thrown.toString(), 180) + " (" + place + ")";
            }
        }
        return Text.clean(thrown.toString(), 180);
    }
}
