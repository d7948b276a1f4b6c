package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Text;
import dev.evenstep.cli.terminal.RenderLoop;
import dev.evenstep.net.RefusedException;
import dev.evenstep.server.config.BadSettings;
import dev.evenstep.state.GameFailureFormatter;
import dev.evenstep.testkit.BadScript;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** Parses the command line, and turns whatever goes wrong into one line and an exit status. */
@Command(
        name = "evenstep",
        description = "Online multiplayer for Java games.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false)
public final class Main {
    static final int FAILURE = 1;
    static final int USAGE = 2;

    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            HostCommand.class,
            JoinCommand.class,
            BrowseCommand.class,
            DefaultServerCommand.class,
            PlayCommand.class,
            NewCommand.class,
            ServeCommand.class,
            CtlCommand.class,
            SimCommand.class,
            SwarmCommand.class,
            LoadCommand.class,
            ReplayCommand.class,
            WeaveCommand.class,
            CheckCommand.class,
            DesyncCommand.class,
            LogdCommand.class,
            ShellCommand.class,
            HelpCommand.class);

    private static final Set<Class<?>> USING_THE_OTHERS = Set.of(ShellCommand.class, HelpCommand.class);

    private Main() {}

    public static void main(String[] args) {
        // Netty would take a stack trace for one buffer in 128, which is a few per cent of a server's time.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        int status = run(args, writer(FileDescriptor.out), writer(FileDescriptor.err));
        // After a signal the JVM is already exiting, with the signal's status.
        if (!RenderLoop.finish()) {
            System.exit(status);
        }
    }

    static int run(String[] args, PrintWriter out, PrintWriter err) {
        CommandLine command = withCommandsFor(args)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(InetAddress.class, Main::localAddress)
                .setSubcommandsCaseInsensitive(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, ignored) -> fail(err, UsageError.describe(e), USAGE))
                .setExecutionExceptionHandler((e, line, parsed) -> fail(
                        err,
                        describe(e),
                        e instanceof IllegalArgumentException || e instanceof BadScript || e instanceof BadSettings
                                ? USAGE
                                : FAILURE));
        if (args.length == 0) {
            command.usage(err);
            return USAGE;
        }
        for (String argument : args) {
            // The JVM has put this in place of each byte that the locale's character set lacks.
            if (argument.indexOf('\ufffd') >= 0) {
                String advice = "Set LC_ALL to a UTF-8 locale, such as C.UTF-8, and type it in UTF-8.";
                return fail(
                        err,
                        "The argument '" + argument.replace('\ufffd', '?')
                                + "' has characters that this locale cannot read. " + advice,
                        USAGE);
            }
        }
        return command.execute(args);
    }

    /** Reading every command's options takes a tenth of a second, so the others are left out where the arguments name one. */
    private static CommandLine withCommandsFor(String[] args) {
        Optional<Class<?>> named = COMMANDS.stream()
                .filter(type -> !USING_THE_OTHERS.contains(type))
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equalsIgnoreCase(args[0]))
                .findFirst();
        var root = new CommandLine(new Main());
        named.<List<Class<?>>>map(List::of).orElse(COMMANDS).forEach(root::addSubcommand);
        return root;
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }

    private static InetAddress localAddress(String text) {
        try {
            return InetAddress.getByName(text.strip());
        } catch (UnknownHostException e) {
            throw new CommandLine.TypeConversionException(
                    "'" + text + "' is no IP address or known name. A port goes in --port");
        }
    }

    static String describe(Exception e) {
        if (e instanceof NoSuchFileException missing) {
            return "There is no file or folder " + missing.getFile() + ". Check the path.";
        } else if (e instanceof AccessDeniedException denied) {
            return "Permission to use " + denied.getFile() + " was denied.";
        }
        boolean expected = e instanceof CommandFailure
                || e instanceof IllegalArgumentException
                || e instanceof IOException
                || e instanceof RefusedException;
        return expected && e.getMessage() != null
                ? e.getMessage()
                : "Evenstep or the game failed unexpectedly: " + GameFailureFormatter.describe(e);
    }

    private static int fail(PrintWriter err, String message, int status) {
        err.println(Text.clean(message, 1000));
        return status;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Evenstep "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
