package dev.evenstep.examples.chip8;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Ending;
import dev.evenstep.Text;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.time.Duration;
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
                .execute(args);
    }

    @Command(description = "Play on this keyboard.")
    void local(@Mixin Launch launch, @Mixin Launch.Owner owner) throws IOException, InterruptedException {
        report(launch.play(
                Optional.of(owner),
                true,
                err::println,
                (type, rules, controls, options) ->
                        Evenstep.local(type, rules.withCountdown(Duration.ZERO), controls, options)));
    }

    @Command(description = "Open a room, and print its invite.")
    void host(
            @Mixin Launch launch,
            @Mixin Launch.Owner owner,
            @Option(names = "--bind", paramLabel = "ADDRESS", description = "Listen on this address alone.")
                    Optional<InetAddress> bind,
            @Option(
                            names = "--port",
                            paramLabel = "N",
                            defaultValue = "7420",
                            description = "For TCP and UDP; 0 picks one (default: 7420).")
                    int port)
            throws IOException, InterruptedException {
        Network everywhere = Network.defaults().withPort(port);
        Network network = bind.map(everywhere::withBind).orElse(everywhere);
        report(launch.play(Optional.of(owner), false, err::println, (type, rules, controls, options) -> {
            Hosted<Chip8> room = Evenstep.host(type, rules, controls, options, network);
            out.println("invite " + room.invite());
            return room.netplay();
        }));
    }

    @Command(description = "Join a room, with your own copy of its ROM.")
    void join(
            @Mixin Launch launch,
            @Parameters(index = "1", paramLabel = "INVITE", description = "What the host printed.") String text)
            throws IOException, InterruptedException {
        Invite invite = Invite.parse(text);
        report(launch.play(
                Optional.empty(),
                false,
                err::println,
                (type, rules, controls, options) ->
                        Evenstep.join(invite, type, controls, options, Network.defaults())));
    }

    private void report(Optional<Ending> outcome) throws IOException {
        if (outcome.isPresent()) {
            Ending ending = outcome.get();
            out.println("tick " + ending.tick() + " hash " + ending.hashText());
            if (!ending.reason().isNormal()) {
                throw new IOException(ending.message());
            }
        }
    }
}
