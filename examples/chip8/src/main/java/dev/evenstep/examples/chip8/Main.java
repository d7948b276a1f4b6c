package dev.evenstep.examples.chip8;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The emulator's command line. */
@Command(name = "chip8", description = "Plays a CHIP-8 ROM, here or online.")
public final class Main {
    private static final String HEADLESS = "No window or sound: a bot presses random keys.";
    private static final String EVERY_ADDRESS = "";
    private static final int MAX_PORT = 65_535;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private final PrintWriter out;
    private final PrintWriter err;

    private Main(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    public static void main(String[] args) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        return new CommandLine(new Main(out, err))
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, given) -> {
                    err.println(Text.clean(String.valueOf(e.getMessage()), 300) + ". See --help.");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    if (!(e instanceof IOException || e instanceof IllegalArgumentException)) {
                        throw e;
                    }
                    err.println(e.getMessage());
                    return CommandLine.ExitCode.SOFTWARE;
                })
                .execute(args.length == 0 ? new String[] {"menu", Rom.BUNDLED} : args);
    }

    @Command(description = "Show the title screen, with every way to play. With no command, the ROM is trails.")
    void menu(@Mixin MachineOptions machine) throws IOException {
        try (var emulator = new Emulator(machine, out, err)) {
            emulator.playInWindow();
        }
    }

    @Command(description = "Play on this keyboard.")
    void local(@Mixin MachineOptions machine, @Option(names = "--headless", description = HEADLESS) boolean headless)
            throws IOException, InterruptedException {
        try (var emulator = new Emulator(machine, out, err)) {
            if (headless) {
                emulator.playHeadless();
            } else {
                emulator.playLocallyInWindow();
            }
        }
    }

    @Command(description = "Open a room, and print its invite.")
    void host(
            @Mixin MachineOptions machine,
            @Option(names = "--headless", description = HEADLESS) boolean headless,
            @Option(names = "--bind", paramLabel = "ADDRESS", description = "Listen on this address alone.")
                    Optional<InetAddress> bind,
            @Option(
                            names = "--port",
                            paramLabel = "N",
                            defaultValue = "7420",
                            description = "For TCP and UDP; 0 picks one (default: 7420).")
                    int port)
            throws IOException, InterruptedException {
        Limits.check("The port", port, 0, MAX_PORT);
        String address = bind.map(InetAddress::getHostAddress).orElse(EVERY_ADDRESS);
        playOnline(machine, headless, "host", Integer.toString(port), address);
    }

    @Command(description = "Join a room, with your own copy of its ROM.")
    void join(
            @Mixin MachineOptions machine,
            @Option(names = "--headless", description = HEADLESS) boolean headless,
            @Parameters(index = "1", paramLabel = "INVITE", description = "What the host printed.") String invite)
            throws IOException, InterruptedException {
        playOnline(machine, headless, "join", invite);
    }

    private void playOnline(MachineOptions machine, boolean headless, String... arguments)
            throws IOException, InterruptedException {
        try (var emulator = new Emulator(machine, out, err)) {
            if (headless) {
                emulator.playHeadless(arguments);
            } else {
                emulator.playInWindow(arguments);
            }
        }
    }
}
