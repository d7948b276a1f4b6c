package dev.evenstep.net.store;

import dev.evenstep.Bytes;
import dev.evenstep.net.Home;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;

/** Keeps files for a game's developer in a home's {@code reports} folder. */
public record ReportFolder(Home home) {
    /** Returns the file's path, or empty if it cannot be written. A name that holds other content gets a number. */
    public Optional<String> save(String name, Bytes content) {
        String plain = name.replaceAll("[^\\w.-]", "_");
        try {
            Path folder = home.folder("reports");
            Path file = folder.resolve(plain);
            for (int number = 2; !write(file, content.toArray()); number++) {
                file = folder.resolve(plain.replaceFirst("(\\.[^.]*)?$", "-" + number + "$1"));
            }
            return Optional.of(file.toString());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Returns whether {@code file} now holds {@code content}. */
    private boolean write(Path file, byte[] content) throws IOException {
        try (FileChannel out = OwnerOnlyFiles.open(file, StandardOpenOption.CREATE_NEW)) {
            Channels.newOutputStream(out).write(content);
            return true;
        } catch (FileAlreadyExistsException e) {
            boolean sameSize = Files.isRegularFile(file) && Files.size(file) == content.length;
            return sameSize && Arrays.equals(Files.readAllBytes(file), content);
        }
    }
}
