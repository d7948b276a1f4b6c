package dev.evenstep.examples.chip8;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;

/** A program that fits the machine's memory. */
record Rom(Bytes bytes) {
    static final String BUNDLED = "trails";

    private static final int MAX_BYTES = Cpu.MEMORY - Cpu.START;
    private static final int MAX_SOURCE_BYTES = 1 << 20;

    Rom {
        if (bytes.size() == 0) {
            throw new IllegalArgumentException("It is empty.");
        } else if (bytes.size() > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "It is larger than the " + MAX_BYTES + " bytes that a CHIP-8 program can have.");
        }
    }

    /** Reads a ROM file, assembles a {@code .asm} file, or gives the bundled ROM. A failure has one line for the player. */
    static Rom load(String name) throws IOException {
        boolean bundled = name.strip().equalsIgnoreCase(BUNDLED);
        String failure = "Cannot load " + Text.clean(name, 200) + ". ";
        if (!bundled && !Files.isRegularFile(Path.of(name))) {
            throw new IOException(failure + "There is no such file. The bundled ROM is called " + BUNDLED + ".");
        }
        try (InputStream in =
                bundled ? Rom.class.getResourceAsStream("/" + BUNDLED + ".asm") : Files.newInputStream(Path.of(name))) {
            byte[] content = in.readNBytes(MAX_SOURCE_BYTES);
            boolean source = bundled || name.toLowerCase(Locale.ROOT).endsWith(".asm");
            return source && in.read() < 0
                    ? Assembler.assemble(new String(content, UTF_8))
                    : new Rom(Bytes.of(content));
        } catch (IOException e) {
            throw new IOException(failure + "It cannot be read.", e);
        } catch (IllegalArgumentException e) {
            throw new IOException(failure + e.getMessage(), e);
        }
    }

    String hash() {
        return HexFormat.of().formatHex(bytes.sha256().toArray());
    }
}
