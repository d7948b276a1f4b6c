package dev.evenstep.examples.chip8;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Events;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Keeps the flag registers on disk. It listens only to confirmed effects, so no prediction can reach the file. */
final class SaveFile implements Events {
    private final Path path;
    private final Executor disk;
    private final Consumer<String> warning;
    private final AtomicReference<Bytes> unwritten = new AtomicReference<>();
    private Bytes flags = Bytes.EMPTY;

    /** {@code disk} runs the writes one at a time, away from the game's thread. */
    SaveFile(Path path, Executor disk, Consumer<String> warning) {
        this.path = path.toAbsolutePath();
        this.disk = disk;
        this.warning = warning;
    }

    void load() throws IOException {
        flags = read();
    }

    /** The flags that were last loaded or confirmed, even if the disk does not have them yet. */
    Bytes flags() {
        return flags;
    }

    /** The saved flags, or none. It refuses a file that is not a save, rather than replace it later. */
    Bytes read() throws IOException {
        if (!Files.exists(path)) {
            return Bytes.EMPTY;
        } else if (!Files.isRegularFile(path) || !Files.isReadable(path) || Files.size(path) != Cpu.FLAGS) {
            throw new IOException(
                    path + " is not a readable save file of " + Cpu.FLAGS + " bytes. Choose another with --save.");
        }
        return Bytes.of(Files.readAllBytes(path));
    }

    @Override
    public void confirmed(Effect effect) {
        if (effect.kind() != Chip8.SAVE) {
            return;
        }
        flags = Bytes.of(ByteBuffer.allocate(Cpu.FLAGS).putLong(effect.value()).array());
        // A save that is still waiting for the disk is replaced, so a slow disk builds no queue.
        if (unwritten.getAndSet(flags) == null) {
            disk.execute(() -> write(requireNonNull(unwritten.getAndSet(null))));
        }
    }

    /** A crash at any point leaves the old flags or the new, and never a mixture. */
    private void write(Bytes newFlags) {
        try {
            // A link is followed, and not replaced.
            Path target = Files.exists(path) ? path.toRealPath() : path;
            Path folder = Files.createDirectories(requireNonNull(target.getParent()));
            Path draft = Files.createTempFile(folder, "flags", ".new");
            try {
                Files.write(draft, newFlags.toArray(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            warning.accept("Cannot write " + path + ", so the flags were not saved.");
        }
    }
}
