package dev.evenstep.session;

import dev.evenstep.net.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;

/** Writes only those settings that have changed in this program, so that two programs do not undo each other's. */
public final class SettingsSaver {
    private final Settings file;
    private final AtomicReference<String> trouble = new AtomicReference<>("");
    private Map<String, String> saved = Map.of();

    public SettingsSaver(Settings file) {
        this.file = file;
    }

    /** Takes these as what the file has. */
    public void assumeSaved(Map<String, String> settings) {
        saved = settings;
    }

    /** {@code writer} does the writing, which waits while another program has the file locked. */
    public void save(Map<String, String> settings, Executor writer) {
        var changes = new TreeMap<>(settings);
        changes.entrySet().removeAll(saved.entrySet());
        saved = settings;
        if (!changes.isEmpty()) {
            writer.execute(() -> write(changes));
        }
    }

    private void write(Map<String, String> changes) {
        try {
            file.change(changes);
        } catch (IOException e) {
            report(String.valueOf(e.getMessage()));
        }
    }

    /** Keeps something that has gone wrong with the file, for {@link #takeTrouble}. */
    public void report(String message) {
        trouble.set(message);
    }

    /** What has gone wrong with the file, once. */
    public Optional<String> takeTrouble() {
        return Optional.of(trouble.getAndSet("")).filter(text -> !text.isEmpty());
    }
}
