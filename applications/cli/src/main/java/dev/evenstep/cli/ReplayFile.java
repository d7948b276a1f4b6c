package dev.evenstep.cli;

import dev.evenstep.Options;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Where {@code --record} writes. The path always has the latest match, and nothing that was there is destroyed. */
final class ReplayFile implements Options.Recording {
    private final Path path;
    private final List<String> notes = new ArrayList<>();

    /** Fails now if it can, rather than when the match begins. */
    ReplayFile(Path path) throws IOException {
        this.path = path;
        Path folder = Objects.requireNonNullElse(path.toAbsolutePath().getParent(), path);
        if (Files.isDirectory(path)) {
            throw new IOException(path + " is a folder. Give --record the name of a file.");
        } else if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(folder.toString());
        } else if (!Files.isWritable(Files.exists(path) ? path : folder)) {
            throw new IOException(path + " cannot be written. Give --record another path.");
        }
    }

    @Override
    public OutputStream open() throws IOException {
        if (Files.isRegularFile(path) && Files.size(path) > 0) {
            notes.add("The earlier " + path + " is now " + moveAside() + ".");
        }
        return Files.newOutputStream(path);
    }

    /** What the user should be told about files that were moved. */
    List<String> notes() {
        return notes;
    }

    private Path moveAside() throws IOException {
        for (int number = 1; ; number++) {
            String name = String.valueOf(path.getFileName()).replaceFirst("(?<=.)(\\.[^.]*)?$", "-" + number + "$1");
            try {
                return Files.move(path, path.resolveSibling(name));
            } catch (FileAlreadyExistsException e) {
                // That number is taken.
            }
        }
    }
}
