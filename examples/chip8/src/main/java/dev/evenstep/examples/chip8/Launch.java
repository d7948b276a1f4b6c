package dev.evenstep.examples.chip8;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.net.Home;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands share: the machine's options, and playing one match on it. */
final class Launch {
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

    @Option(names = "--headless", description = "No window or sound: a bot presses random keys.")
    boolean headless;

    /** Opens the room. */
    @FunctionalInterface
    interface Door {
        Netplay<Chip8> open(GameType<Chip8> type, Rules rules, Controls<Chip8> controls, Options options)
                throws IOException;
    }

    /** The options of the player whose flags the match starts from. */
    static final class Owner {
        @Option(
                names = "--save",
                paramLabel = "FILE",
                description = "Where the flags are kept (default: by the ROM's hash, in Evenstep's home).")
        Optional<Path> save = Optional.empty();

        @Option(names = "--frames", paramLabel = "N", description = "End the match after N video frames.")
        int frames = Rules.NO_LIMIT / Chip8.TICKS_PER_FRAME;
    }

    /** Plays one match, and returns its ending if it had one. A guest has no {@code owner}, and its own save is left alone. */
    Optional<Ending> play(Optional<Owner> owner, boolean sharedKeyboard, Consumer<String> warning, Door door)
            throws IOException, InterruptedException {
        Rom program = Rom.load(rom);
        GameType<Chip8> type = Chip8.type(program, quirks, speed);
        if (!headless && GraphicsEnvironment.isHeadless()) {
            throw new IOException("There is no display. Use --headless to let a bot play.");
        }
        ExecutorService disk = Executors.newSingleThreadExecutor();
        Rules rules = headless ? type.rules().withCountdown(Duration.ofSeconds(1)) : type.rules();
        var options = new Options();
        Events saves = Events.NONE;
        if (owner.isPresent()) {
            int frames =
                    Limits.check("The number of frames", owner.get().frames, 1, Rules.NO_LIMIT / Chip8.TICKS_PER_FRAME);
            rules = rules.withTickLimit(frames * Chip8.TICKS_PER_FRAME);
            Path usual = Home.standard().path().resolve("chip8").resolve(program.hash() + ".flags");
            var file = new SaveFile(owner.get().save.orElse(usual), disk, warning);
            options.ownerSetup(file.read());
            saves = file;
        }
        options.events(new Outputs(headless ? Events.NONE : Buzzer.open(warning), saves));
        var keypad = new Keypad(sharedKeyboard);
        try (Netplay<Chip8> net = door.open(type, rules, headless ? type.bot() : keypad, options)) {
            if (headless) {
                while (net.ending().isEmpty() && net.phase() != Netplay.Phase.CLOSED) {
                    net.update();
                    Thread.sleep(4);
                }
            } else {
                Window.play("CHIP-8: " + Path.of(rom).getFileName(), net, keypad);
            }
            return outcome(net);
        } finally {
            disk.shutdown();
            disk.awaitTermination(10, TimeUnit.SECONDS);
        }
    }

    private static Optional<Ending> outcome(Netplay<Chip8> net) throws IOException {
        if (net.ending().isEmpty() && net.refusal().isPresent()) {
            throw new IOException(net.refusal().get().message());
        } else if (net.ending().isPresent() && !net.game().cpu.fault.isEmpty()) {
            throw new IOException(net.game().cpu.fault);
        }
        return net.ending();
    }

    /** Sends what may be taken back to the speaker, and what is certain to the disk. */
    private record Outputs(Events speaker, Events disk) implements Events {
        @Override
        public void cue(Effect effect) {
            speaker.cue(effect);
        }

        @Override
        public void retracted(Effect effect) {
            speaker.retracted(effect);
        }

        @Override
        public void confirmed(Effect effect) {
            disk.confirmed(effect);
        }
    }
}
