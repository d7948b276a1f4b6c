package dev.evenstep.examples.chip8;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int local(Path rom) {
        String save = folder.resolve("save").toString();
        return Main.run(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                "local",
                rom.toString(),
                "--headless",
                "--frames",
                "2",
                "--save",
                save);
    }

    private void assertRefused(Path rom, String reason) {
        assertThat(local(rom)).isEqualTo(1);
        assertThat(err.toString()).hasLineCount(1).contains(reason);
        err.getBuffer().setLength(0);
    }

    @Test
    void flagsLastFromOneMatchToTheNext() throws IOException {
        Path rom = Files.writeString(folder.resolve("count.ASM"), "LD V0, R\nADD V0, 1\nLD R, V0\nend: JP end");

        assertThat(local(rom)).isZero();
        assertThat(local(rom)).isZero();

        assertThat(folder.resolve("save")).hasBinaryContent(new byte[] {2, 0, 0, 0, 0, 0, 0, 0});
        assertThat(out.toString().lines()).hasSize(2).allMatch(line -> line.matches("tick 8 hash \\p{XDigit}{16}"));
    }

    @Test
    void aBadRomGivesOneLine() throws IOException {
        assertRefused(folder.resolve("missing"), "no such file");
        assertRefused(folder, "no such file");
        assertRefused(Files.write(folder.resolve("empty"), new byte[0]), "It is empty.");
        assertRefused(Files.write(folder.resolve("large"), new byte[3585]), "larger than the 3584 bytes");
        assertRefused(Files.writeString(folder.resolve("wrong.asm"), "CLS\nHELLO"), "Line 2");
        assertRefused(
                Files.write(folder.resolve("noise"), new byte[] {-1, -1}), "FFFF at 200 is not a CHIP-8 instruction");
    }

    @Test
    void aFileThatIsNoSaveIsLeftAlone() throws IOException {
        Path letter = Files.writeString(folder.resolve("save"), "Something else");

        assertRefused(Path.of(Rom.BUNDLED), "not a readable save file");
        assertThat(letter).hasContent("Something else");
    }
}
