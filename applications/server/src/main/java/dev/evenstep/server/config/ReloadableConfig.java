package dev.evenstep.server.config;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The configuration in force, which a reload replaces. Any thread may call it. */
public final class ReloadableConfig {
    /** The keys whose new values apply now, and those that differ from what the server started with and need a restart. */
    public record Changes(List<String> applied, List<String> needRestart) {}

    private final Optional<Path> file;
    private final Config atStart;
    private volatile Config current;

    /** Without a file, every setting has its default. */
    public ReloadableConfig(Optional<Path> file) throws IOException {
        this.file = file;
        atStart = file.isPresent() ? Config.read(file.get()) : Config.standard();
        current = atStart;
    }

    public Config current() {
        return current;
    }

    /** Reads the file again, and changes nothing. */
    public Config read() throws IOException {
        return Config.read(file.orElseThrow(() -> new IOException("The server was started without --config.")));
    }

    public Changes apply(Config next) {
        Stream<Setting> applied = next.differences(current).filter(setting -> !setting.needsRestart());
        Stream<Setting> waiting = next.differences(atStart).filter(Setting::needsRestart);
        current = next;
        return new Changes(
                applied.map(Setting::key).toList(), waiting.map(Setting::key).toList());
    }
}
