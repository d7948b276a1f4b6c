package dev.evenstep.examples.chip8;

import dev.evenstep.Ending;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.gdx.DesktopLauncher;
import dev.evenstep.gdx.DesktopWindow;
import dev.evenstep.gdx.OnlineGame;
import dev.evenstep.gdx.Screens;
import dev.evenstep.gdx.ScreensConfig;
import dev.evenstep.net.Evenstep;
import dev.evenstep.session.RoomEntry;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A loaded ROM and its save file, to be played on Evenstep's screens or by a bot. Closing it waits for the last save. */
final class Emulator implements AutoCloseable {
    private static final int SAVE_TIMEOUT_SECONDS = 10;
    private static final int TICK_MILLIS = 1000 / (Chip8.FRAME_RATE * Chip8.TICKS_PER_FRAME);
    private static final Duration HEADLESS_COUNTDOWN = Duration.ofSeconds(1);

    private final ExecutorService disk = Executors.newSingleThreadExecutor();
    private final String title;
    private final GameType<Chip8> type;
    private final Rules rules;
    private final SaveFile saveFile;
    private final PrintWriter out;

    Emulator(MachineOptions machine, PrintWriter out, PrintWriter err) throws IOException {
        this.out = out;
        Rom rom = Rom.load(machine.rom);
        title = "CHIP-8: " + Path.of(machine.rom).getFileName();
        type = Chip8.type(rom, machine.quirks, machine.speed);
        rules = machine.withFrameLimit(type.rules());
        saveFile = new SaveFile(machine.savePath(rom), disk, err::println);
        saveFile.load();
    }

    /** Takes the arguments of {@link DesktopLauncher}, and returns once the window has closed. */
    void playInWindow(String... arguments) throws IOException {
        DesktopLauncher.launch(screensConfig(), arguments);
    }

    /** Goes straight to a match for two on this keyboard. */
    void playLocallyInWindow() throws IOException {
        ScreensConfig<Chip8> config = screensConfig();
        RoomEntry<Chip8> match = RoomEntry.local(type, rules.withCountdown(Duration.ZERO), 2);
        var game = new OnlineGame(
                setScreen -> new Screens(config, setScreen),
                screens -> screens.room(match, () -> screens.show(screens.title())));
        DesktopWindow.open(game, title, window -> {});
    }

    private ScreensConfig<Chip8> screensConfig() throws IOException {
        if (!DesktopWindow.hasDisplay()) {
            throw new IOException("There is no display. Use --headless to let a bot play.");
        }
        Keypad keypad = Keypad.ofWindow();
        return ScreensConfig.of(
                        type,
                        (game, input) -> input.putShort(keypad.block() | keypad.arrows(input.seat())),
                        () -> new Chip8Renderer(new SaveSync(saveFile), this::printHash))
                .title(title)
                .help("The keypad is 1234, QWER, ASDF and ZXCV. The arrows steer.")
                .twoOnOneKeyboard(
                        (game, input) -> input.putShort(keypad.block()), "1234, QWER, ASDF and ZXCV",
                        (game, input) -> input.putShort(keypad.arrows(input.seat())), "the arrows")
                .rules(rules)
                .options(options -> options.ownerSetup(saveFile.flags()));
    }

    /** Lets the bot play one match, as the arguments of {@link Evenstep#start} say. It throws unless that ends normally. */
    void playHeadless(String... arguments) throws IOException, InterruptedException {
        var save = new SaveSync(saveFile);
        Options options = new Options().ownerSetup(saveFile.flags()).events(save);
        Rules soon = rules.withCountdown(arguments.length == 0 ? Duration.ZERO : HEADLESS_COUNTDOWN);
        try (Netplay<Chip8> net = Evenstep.start(arguments, type, soon, type.bot(), options)) {
            while (net.ending().isEmpty() && net.phase() != Netplay.Phase.CLOSED) {
                net.update();
                save.update(net);
                Thread.sleep(TICK_MILLIS);
            }
            if (net.ending().isPresent()) {
                report(net.ending().get(), net.game().cpu.fault);
            } else if (net.refusal().isPresent()) {
                throw new IOException(net.refusal().get().message());
            }
        }
    }

    private void report(Ending ending, String fault) throws IOException {
        if (!fault.isEmpty()) {
            throw new IOException(fault);
        }
        printHash(ending);
        if (!ending.reason().isNormal()) {
            throw new IOException(ending.message());
        }
    }

    private void printHash(Ending ending) {
        out.println("tick " + ending.tick() + " hash " + ending.hashText());
    }

    @Override
    public void close() {
        disk.shutdown();
        try {
            disk.awaitTermination(SAVE_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
