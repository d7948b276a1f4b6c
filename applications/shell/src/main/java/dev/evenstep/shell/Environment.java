package dev.evenstep.shell;

import dev.evenstep.net.Home;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The shell's own directory and variables. A JVM cannot change its process's, so every child is handed these. */
final class Environment {
    private static final boolean WINDOWS = File.separatorChar == '\\';

    private final Map<String, String> variables = new TreeMap<>(WINDOWS ? String.CASE_INSENSITIVE_ORDER : null);
    private Path directory;

    Environment(Path directory, Map<String, String> inherited) {
        this.directory = directory;
        variables.putAll(inherited);
        set("EVENSTEP_HOME", variables.getOrDefault("EVENSTEP_HOME", ""));
    }

    Map<String, String> variables() {
        return Collections.unmodifiableMap(variables);
    }

    void set(String name, String value) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw new IllegalArgumentException("'" + name + "' cannot name a variable. Write: setenv NAME VALUE");
        } else if (!name.equals("EVENSTEP_HOME")) {
            variables.put(name, value);
        } else if (value.isBlank()) {
            unset(name);
        } else {
            // A relative home would move with every cd.
            variables.put(name, resolve(value).toString());
        }
    }

    void unset(String name) {
        variables.remove(name);
    }

    Home home() {
        return Home.standard(variables, System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
    }

    String userHome() {
        return variables.getOrDefault("HOME", System.getProperty("user.home"));
    }

    Path resolve(String path) {
        return directory.resolve(path).normalize();
    }

    void changeDirectory(String path) throws IOException {
        Path next = resolve(path);
        if (!Files.isDirectory(next) || !Files.isExecutable(next)) {
            throw new IOException("There is no folder " + next + " that you may enter.");
        }
        directory = next;
        variables.put("PWD", next.toString());
    }

    /** Finds a program. {@link ProcessBuilder} would search the PATH that the JVM started with. */
    Optional<Path> find(String program) {
        boolean isPath = program.contains("/") || program.contains(File.separator);
        return (isPath
                        ? Stream.of("")
                        : Stream.of(variables.getOrDefault("PATH", "").split(File.pathSeparator))
                                .filter(folder -> !folder.isEmpty()))
                .flatMap(folder -> (WINDOWS ? Stream.of("", ".exe", ".bat", ".cmd") : Stream.of(""))
                        .map(suffix -> resolve(folder).resolve(program + suffix)))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Refuses a word that the JVM would hand to the system with question marks in it. */
    static void checkEncodable(String word) {
        if (!WINDOWS
                && !Charset.forName(System.getProperty("native.encoding"))
                        .newEncoder()
                        .canEncode(word)) {
            throw new IllegalArgumentException(
                    "The locale cannot express '" + word + "'. Write UTF-8, and start the shell with LC_ALL=C.UTF-8.");
        }
    }

    ProcessBuilder process(List<String> command) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new IOException("The folder " + directory + " has gone. Change to another with cd.");
        }
        var builder = new ProcessBuilder(command).directory(directory.toFile());
        // A variable that is left alone keeps its bytes, even those that the locale cannot read.
        Map<String, String> child = builder.environment();
        child.keySet().removeIf(name -> !variables.containsKey(name));
        variables.forEach((name, value) -> {
            if (!value.equals(child.get(name))) {
                child.put(name, value);
            }
        });
        return builder;
    }
}
