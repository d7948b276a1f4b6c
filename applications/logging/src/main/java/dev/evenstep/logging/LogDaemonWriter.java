package dev.evenstep.logging;

import dev.evenstep.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.function.Consumer;

/** What the daemon writes: its senders' lines, and its own numbered records among them. */
final class LogDaemonWriter {
    private final String name = LogRecord.sender("logd");
    private final LogFiles files;
    private final Consumer<String> complaints;
    private long sequence;
    private boolean failing;

    LogDaemonWriter(LogFiles files, Consumer<String> complaints) {
        this.files = files;
        this.complaints = complaints;
    }

    /** Returns whether the line is in the file. Only the first of a run of failures is complained of. */
    synchronized boolean write(String line) {
        try {
            files.write(line);
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                complain("write", e);
            }
            failing = true;
        }
        return !failing;
    }

    synchronized void note(String level, String message) {
        write(new LogRecord(++sequence, Instant.now(), level, message).line(name));
    }

    synchronized void reopen() {
        try {
            files.reopen();
            note("INFO", "Reopened the log.");
        } catch (IOException e) {
            complain("reopen", e);
        }
    }

    private void complain(String verb, IOException cause) {
        complaints.accept(Text.clean(
                "Cannot " + verb + " " + files.path() + " (" + cause.getMessage() + "). Check its disk and folder.",
                1000));
    }
}
