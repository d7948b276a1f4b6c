package dev.evenstep.state;

import dev.evenstep.Text;
import java.util.List;

/** Describes what a game's code threw. */
public final class GameFailureFormatter {
    private static final List<String> JDK_PACKAGES = List.of("java.", "jdk.", "sun.");

    private static final String ENGINE = "dev.evenstep.";

    /** With the API's own package, those of the engine that a game calls. */
    private static final List<String> ENGINE_PACKAGES =
            List.of("internal.", "rollback.", "state.", "input.", "match.", "replication.", "graph.", "entity.");

    private GameFailureFormatter() {}

    private static boolean isTheGames(String className) {
        if (!className.startsWith(ENGINE)) {
            return JDK_PACKAGES.stream().noneMatch(className::startsWith);
        }
        String inEngine = className.substring(ENGINE.length());
        return inEngine.contains(".") && ENGINE_PACKAGES.stream().noneMatch(inEngine::startsWith);
    }

    /** One line about what the game's code threw, in {@code step} or anywhere else, and where. It fits an ending's message. */
    public static String describe(Throwable caught) {
        Throwable thrown = GameException.unwrap(caught);
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (isTheGames(frame.getClassName())) {
                String place = Text.clean(frame.getFileName() + ":" + frame.getLineNumber(), 50);
                return Text.clean(thrown.toString(), 180) + " (" + place + ")";
            }
        }
        return Text.clean(thrown.toString(), 180);
    }
}
