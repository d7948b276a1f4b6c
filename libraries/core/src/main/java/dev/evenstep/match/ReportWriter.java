package dev.evenstep.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.internal.Hex;
import dev.evenstep.replay.ReplayRecorder;
import dev.evenstep.state.GameFailureFormatter;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a report for the game's developer, in the format of docs/desyncs.md. It makes those of a game that threw itself. */
public record ReportWriter(ClientContext<?> context, Setup setup) {
    /** Not read from the jar's manifest, which in a shaded game is the game's. A test holds it to the build's. */
    static final String VERSION = "0.1.0-SNAPSHOT";

    private static final int MAX_CAUSES = 8;
    private static final int MAX_MESSAGE_CHARACTERS = 2000;

    /** The ending of a match whose game threw {@code when}, such as "on tick 7". */
    public static Ending failureEnding(String when, int tick, OptionalLong hash, Throwable thrown) {
        String message = "The game failed " + when + ": " + GameFailureFormatter.describe(thrown) + ".";
        return new Ending(Ending.Reason.GAME_ERROR, tick, hash, message);
    }

    /** Adds to an ending's message where its report is, if one was written. */
    public static Ending pointTo(Optional<String> location, Ending ending) {
        String message =
                ending.message() + location.map(place -> " See " + place).orElse("");
        return new Ending(ending.reason(), ending.tick(), ending.hash(), message);
    }

    /** Reports a step that threw. Its replay throws again, so that is the whole report. */
    public Ending reportFailedStep(Ending ending, Bytes replay) {
        return pointTo(save(name("failure", ending.tick()) + ".replay", replay), ending);
    }

    /** Reports a game that could not be made. Without views, a replay of no ticks holds the setup that it was given. */
    public Ending reportFailedStart(Throwable thrown) {
        Ending ending = failureEnding("to start", 0, OptionalLong.empty(), thrown);
        var replay = new ByteArrayOutputStream();
        if (!setup.rules().mode().hasViews()) {
            ReplayRecorder recorder = ReplayRecorder.ofRoom(context.type().info(), () -> replay, cause -> {});
            recorder.begin(setup);
            recorder.end(ending);
        }
        return reportFailure(ending, thrown, Bytes.of(replay.toByteArray()));
    }

    /** Reports the stack trace of a failure that a replay may not repeat. {@code replay} may be empty. */
    public Ending reportFailure(Ending ending, Throwable thrown, Bytes replay) {
        var lines = new ArrayList<>(List.of("confirmed ticks: " + ending.tick(), "", "[exception]"));
        boolean sharesState = context.type().info().sharesState();
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            // A message may quote a value, which a private state must not give away.
            String kind = cause.getClass().getName();
            lines.add(sharesState ? Text.clean(cause.toString(), MAX_MESSAGE_CHARACTERS) : kind);
            Stream.of(cause.getStackTrace()).forEach(frame -> lines.add("    at " + frame));
        }
        return pointTo(write("failure", ending.tick(), lines, replay), ending);
    }

    /** Saves the common header with {@code lines} after it, and any replay beside that. Says where the report is. */
    public Optional<String> write(String kind, int tick, List<String> lines, Bytes replay) {
        if (replay.size() > 0) {
            context.driver().saveReport(name(kind, tick) + ".replay", replay);
        }
        Rules rules = setup.rules();
        GameInfo game = context.type().info();
        String platform = Stream.of("java.vendor", "java.version", "os.name", "os.arch")
                .map(System::getProperty)
                .collect(Collectors.joining(" "));
        String text = "Evenstep " + kind + " report, version 1\n"
                + "game: " + (game.name() + " " + game.version() + " " + game.fingerprint()).strip() + "\n"
                + "build: Evenstep " + VERSION + ", " + platform + "\n"
                + "rules: " + rules.variant() + ", " + Text.slug(rules.mode()) + ", " + setup.seats() + " seats, seed "
                + setup.seed() + "\n"
                + String.join("\n", lines) + "\n";
        return save(name(kind, tick) + ".txt", Bytes.of(text.getBytes(UTF_8)));
    }

    private String name(String kind, int tick) {
        return kind + "-" + context.type().info().name() + "-"
                + Hex.of(setup.seed()).substring(8) + "-" + tick;
    }

    private Optional<String> save(String name, Bytes content) {
        Optional<String> location = context.driver().saveReport(name, content);
        location.ifPresent(place -> context.events().post(listener -> listener.reported(place)));
        return location;
    }
}
