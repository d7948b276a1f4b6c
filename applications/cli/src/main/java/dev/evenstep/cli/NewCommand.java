package dev.evenstep.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "new", description = "Write a small online libGDX game, as a Gradle project to make your own.")
final class NewCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FOLDER", description = "A new or empty folder. The game is named after it.")
    private Path folder = Path.of("");

    @Option(
            names = "--package",
            paramLabel = "NAME",
            description = "The Java package. Default: com.example and the game's name.")
    private @Nullable String javaPackage;

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() throws IOException {
        var project = StarterProject.named(
                String.valueOf(folder.toAbsolutePath().normalize().getFileName()), Optional.ofNullable(javaPackage));
        project.writeTo(folder);
        requireNonNull(command).commandLine().getOut().printf("""
                %s is in %s. It needs Gradle, and Evenstep's libraries: 'mvn -q -Dlauncher install' in Evenstep's repository installs them. Then, in the new folder:

                  gradle pair    two windows side by side, joined through a bad link
                  gradle run     the title screen
                  gradle test    bots play it over a simulated network
                """, project.title(), folder);
        return 0;
    }
}
