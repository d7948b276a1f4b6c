package dev.evenstep.examples.chip8;

import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.net.Home;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The ROM and the options that every command takes. */
final class MachineOptions {
    private static final int MAX_FRAMES = Rules.NO_LIMIT / Chip8.TICKS_PER_FRAME;

    @Parameters(
            index = "0",
            paramLabel = "ROM",
            description = "A ROM file, a .asm file, or trails for the bundled game.")
    String rom = "";

    @Option(names = "--quirks", paramLabel = "NAME", description = "vip (the default) or schip.")
    Quirks quirks = Quirks.VIP;

    @Option(
            names = "--speed",
            paramLabel = "N",
            description = "Instructions in each of a second's 240 ticks (default: 4).")
    int speed = Chip8.DEFAULT_SPEED;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Where the flags are kept when you host (default: by the ROM's hash, in Evenstep's home).")
    Optional<Path> save = Optional.empty();

    @Option(names = "--frames", paramLabel = "N", description = "End a match that you host after N video frames.")
    Optional<Integer> frames = Optional.empty();

    Path savePath(Rom program) {
        return save.orElseGet(() -> Home.standard().path().resolve("chip8").resolve(program.hash() + ".flags"));
    }

    Rules withFrameLimit(Rules rules) {
        return frames.map(count -> Limits.check("The number of frames", count, 1, MAX_FRAMES))
                .map(count -> rules.withTickLimit(count * Chip8.TICKS_PER_FRAME))
                .orElse(rules);
    }
}
