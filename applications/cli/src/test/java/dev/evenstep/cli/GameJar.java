package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;

/** Builds a developer's jar, with a game named {@code tally} that is on no class path. */
final class GameJar {
    private static final String SOURCE = """
            import dev.evenstep.*;

            public class Tally implements Game, GameProvider {
                int total;

                public GameType<?> type() {
                    return GameType.builder("tally", setup -> new Tally())
                            .seats(2, 4)
                            .bot((setup, seat) -> (game, input) -> input.putByte(input.tick() / 5 + input.seat()))
                            .build();
                }

                public void step(Tick tick) {
                    for (int seat = 0; seat < tick.seats(); seat++) {
                        total = total * 31 + tick.input(seat).getByte();
                    }
                }

                public void fields(Fields f) {
                    total = f.int32("total", total);
                }
            }
            """;

    private GameJar() {}

    /** {@code provider} is the class that the jar says offers its game; {@code Tally} is the true one. */
    static Path build(Path folder, String provider) throws IOException {
        return build(folder, provider, "");
    }

    /** Its {@code step} begins with {@code statement}. */
    static Path build(Path folder, String provider, String statement) throws IOException {
        return compile(folder, provider, SOURCE.replace("tick) {", "tick) {" + statement));
    }

    /** A game that needs the weaver, and has not had it. */
    static Path buildWithoutFields(Path folder) throws IOException {
        return compile(folder, "Tally", SOURCE.replace("void fields(", "void unused("));
    }

    private static Path compile(Path folder, String provider, String code) throws IOException {
        Path source = Files.writeString(folder.resolve("Tally.java"), code);
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
                .isZero();
        Path jar = folder.resolve("game" + provider + ".jar");
        try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("Tally.class"));
            Files.copy(folder.resolve("Tally.class"), out);
            out.putNextEntry(new JarEntry("META-INF/services/dev.evenstep.GameProvider"));
            out.write(provider.getBytes(UTF_8));
        }
        return jar;
    }
}
