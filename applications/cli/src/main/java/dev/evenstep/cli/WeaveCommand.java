package dev.evenstep.cli;

import dev.evenstep.weaver.Weaver;
import dev.evenstep.weaver.WeavingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "weave", description = "Rewrite a game and its libraries into one jar whose state the engine can save.")
final class WeaveCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "JAR",
            arity = "1..*",
            description = "The game's jar or folder of classes, and then its libraries.")
    private List<Path> classPath = List.of();

    @Option(names = "--out", required = true, paramLabel = "OUT.jar", description = "The jar to write.")
    private Path out = Path.of("");

    @Option(
            names = "--outside",
            paramLabel = "NAME",
            description = "A class, or a package followed by .*, that is no part of the state; may be repeated.")
    private List<String> outside = new ArrayList<>();

    @Option(
            names = "--android",
            description = "Write a jar that Android's build accepts. It plays against the desktop's.")
    private boolean android;

    @Override
    public Integer call() throws IOException {
        try {
            var weaver = new Weaver(classPath, outside);
            (android ? weaver.forAndroid() : weaver).weaveToJar(out);
        } catch (WeavingException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()));
        }
        return 0;
    }
}
