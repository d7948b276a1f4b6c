package dev.evenstep.weaver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Remembers which files of a folder the weaver has written, and what they held before. */
final class InPlaceBackup {
    private final Path folder;
    private final Path written;
    private final Path originals;

    InPlaceBackup(Path folder, Path workFolder) {
        this.folder = folder;
        written = workFolder.resolve("woven");
        originals = workFolder.resolve("original");
    }

    /** Takes back each file that is still as the weaver left it. Any other has been compiled again since. */
    void undo() throws IOException {
        for (String name : Files.isDirectory(written)
                ? ClassPathFiles.read(List.of(written), any -> true).keySet()
                : Set.<String>of()) {
            Path file = folder.resolve(name);
            Path original = originals.resolve(name);
            if (Files.exists(file) && Files.mismatch(file, written.resolve(name)) < 0) {
                Files.delete(file);
                if (Files.exists(original)) {
                    Files.copy(original, file);
                }
            }
            Files.deleteIfExists(original);
            Files.delete(written.resolve(name));
        }
    }

    void overwrite(Map<String, byte[]> files) throws IOException {
        ClassPathFiles.writeFolder(ClassPathFiles.read(List.of(folder), files::containsKey), originals);
        ClassPathFiles.writeFolder(files, written);
        ClassPathFiles.writeFolder(files, folder);
    }
}
