package dev.evenstep.session;

import dev.evenstep.Text;
import dev.evenstep.net.Home;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The replays in a home. Of those that it records it keeps the latest, and it never deletes one that has been renamed. */
public final class ReplayLibrary {
    public static final int KEPT = 50;

    private static final String FOLDER = "replays";
    private static final Pattern OWN_NAME = Pattern.compile("match-(\\d{1,9})\\.replay");

    private final Home home;

    /**
     * One file, as a list shows it.
     *
     * @param players who played, or what is wrong with the file
     */
    public record Entry(Path file, Instant time, String game, String players, String length) {}

    public ReplayLibrary(Home home) {
        this.home = home;
    }

    public Path folder() {
        return home.path().resolve(FOLDER);
    }

    /** Opens the file for a new match, as {@link dev.evenstep.Options#record} needs. */
    public OutputStream record() throws IOException {
        home.folder(FOLDER);
        List<Path> own = files().stream()
                .filter(file -> number(file) > 0)
                .sorted(Comparator.comparingInt(ReplayLibrary::number).reversed())
                .toList();
        for (Path old : own.stream().skip(KEPT - 1).toList()) {
            Files.deleteIfExists(old);
        }
        for (int number = own.isEmpty() ? 1 : number(own.get(0)) + 1; ; number++) {
            try {
                return Files.newOutputStream(
                        folder().resolve("match-" + number + ".replay"), StandardOpenOption.CREATE_NEW);
            } catch (FileAlreadyExistsException e) {
                // Another window has just taken that number.
            }
        }
    }

    private static int number(Path file) {
        Matcher name = OWN_NAME.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(folder())) {
            return all.filter(file -> Files.isRegularFile(file)
                            && file.toString().toLowerCase(Locale.ROOT).endsWith(".replay"))
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** The newest first. It reads every file, so keep it off a render thread. */
    public List<Entry> list() throws IOException {
        return files().stream()
                .map(ReplayLibrary::describe)
                .sorted(Comparator.comparing(Entry::time)
                        .thenComparingInt(entry -> number(entry.file()))
                        .reversed())
                .toList();
    }

    private static Entry describe(Path file) {
        Instant time = Instant.ofEpochMilli(file.toFile().lastModified());
        try {
            Replay replay = read(file);
            return new Entry(
                    file,
                    time,
                    Text.clean(
                            replay.game().name()
                                    + (replay.game().variants().size() > 1
                                            ? " · " + replay.setup().rules().variant()
                                            : ""),
                            100),
                    Text.clean(Wording.names(MatchPlayers.of(replay.setup()).names()), 100),
                    Wording.clock(replay.ticks() - replay.start(), replay.game().tickRate()));
        } catch (IOException e) {
            return new Entry(file, time, Phrase.UNREADABLE.text(), Text.clean(String.valueOf(e.getMessage()), 200), "");
        }
    }

    public static Replay read(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            return Replay.read(in);
        } catch (BadReplayException e) {
            throw new IOException(file.getFileName() + " " + e.getMessage() + ".", e);
        }
    }
}
