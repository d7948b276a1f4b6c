package dev.evenstep.state;

import dev.evenstep.Text;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes what a game's code threw. */
public final class GameFailureFormatter {
    /** The JDK's classes, and those of the engine that a game calls. */
    private static final Pattern NOT_THE_GAME = Pattern.compile(
            "(java|jdk|sun)\\..*|dev\\.evenstep\\.([A-Z]|(internal|rollback|state|input|match|replication)\\.).*");

    private GameFailureFormatter() {}

    /** One line about what the game's code threw, in {@code step} or anywhere else, and where. It fits an ending's message. */
    public static String describe(Throwable caught) {
        Throwable thrown = GameException.unwrap(caught);
        return Text.clean(thrown.toString(), 180)
                + Stream.of(thrown.getStackTrace())
                        .filter(frame ->
                                !NOT_THE_GAME.matcher(frame.getClassName()).matches())
                        .findFirst()
                        .map(frame -> Text.clean(frame.getFileName() + ":" + frame.getLineNumber(), 50))
                        .map(place -> " (" + place + ")")
                        .orElse("");
    }
}
