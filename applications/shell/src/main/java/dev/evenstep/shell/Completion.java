package dev.evenstep.shell;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import picocli.CommandLine;

/** Offers what may come next on a line: commands, their options, variables or paths. */
final class Completion implements Completer {
    private final Environment environment;
    private final Map<String, CommandLine> evenstep;
    private final Map<String, CommandLine> ctl;

    Completion(Environment environment, CommandLine root) {
        this.environment = environment;
        evenstep = root.getSubcommands();
        ctl = requireNonNull(evenstep.get("ctl")).getSubcommands();
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        List<String> before = line.words().subList(0, line.wordIndex());
        String word = line.word().substring(0, line.wordCursor());
        Collection<String> names = word.startsWith("-") ? options(before) : names(String.join(" ", before));
        if (names.isEmpty() || word.contains("/")) {
            candidates.addAll(paths(word, before.equals(List.of("cd"))));
        } else {
            names.forEach(name -> candidates.add(new Candidate(name)));
        }
    }

    private Collection<String> names(String before) {
        return switch (before) {
            case "", "help" ->
                Stream.concat(ctl.keySet().stream(), Stream.of(Builtin.values()).map(Text::slug))
                        .toList();
            case "ctl" -> ctl.keySet();
            case "dspawn" -> Daemons.NAMES;
            case "setenv", "unsetenv" -> environment.variables().keySet();
            default -> List.of();
        };
    }

    private Collection<String> options(List<String> before) {
        return before.stream()
                .limit(2)
                .map(name -> Daemons.NAMES.contains(name) ? evenstep.get(name) : ctl.get(name))
                .filter(Objects::nonNull)
                .flatMap(command -> command.getCommandSpec().optionsMap().keySet().stream())
                .toList();
    }

    private List<Candidate> paths(String word, boolean onlyFolders) {
        String folder = word.substring(0, word.lastIndexOf('/') + 1);
        String expanded = folder.startsWith("~/") ? environment.userHome() + folder.substring(1) : folder;
        try (Stream<Path> files = Files.list(environment.resolve(expanded))) {
            return files.filter(file -> !onlyFolders || Files.isDirectory(file))
                    .map(file -> file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
                    .filter(name -> !name.startsWith(".") || word.startsWith(folder + "."))
                    .map(name -> new Candidate(
                            folder + name, Text.clean(name, 255), null, null, null, null, !name.endsWith("/")))
                    .toList();
        } catch (IOException | IllegalArgumentException e) {
            return List.of();
        }
    }
}
