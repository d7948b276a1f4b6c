package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A game's own build, with the weaver's plugin and without. It installs the plugins in the local Maven repository, and needs {@code gradle} on the path. */
final class BuildPluginJobs {
    private static final String VERSION = "0.1.0-SNAPSHOT";
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>army</groupId><artifactId>army</artifactId><version>1</version>
              <properties><maven.compiler.release>17</maven.compiler.release></properties>
              <dependencies>
                <dependency><groupId>dev.evenstep</groupId><artifactId>evenstep-core</artifactId><version>%s</version></dependency>
              </dependencies>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                %s
              </plugins></build>
            </project>
            """;
    private static final String MAVEN_PLUGIN = """
            <plugin>
              <groupId>dev.evenstep</groupId><artifactId>evenstep-maven-plugin</artifactId><version>%s</version>
              <executions><execution><goals><goal>weave</goal></goals></execution></executions>
            </plugin>
            """.formatted(VERSION);
    private static final String GRADLE_BUILD = """
            plugins { java; %s }
            repositories { mavenCentral(); mavenLocal() }
            dependencies { implementation("dev.evenstep:evenstep-core:%s") }
            """;

    private BuildPluginJobs() {}

    static void measure(int scale, Path folder, InterfaceTimings timings) throws Exception {
        if (scale == 1) {
            run(
                    folder,
                    "mvn -q -Dlauncher -am -pl :evenstep-maven-plugin,:dev.evenstep.gradle.plugin install -f",
                    Main.root().toString());
        }
        for (boolean weaves : List.of(false, true)) {
            String how = weaves ? ", with the plugin" : ", without the plugin";
            timeMaven(folder.resolve("maven-" + weaves), scale, weaves ? MAVEN_PLUGIN : "", how, timings);
            timeGradle(
                    folder.resolve("gradle-" + weaves),
                    scale,
                    weaves ? "id(\"dev.evenstep\") version \"" + VERSION + "\"" : "",
                    how,
                    timings);
        }
    }

    private static void timeMaven(Path project, int scale, String plugin, String how, InterfaceTimings timings)
            throws Exception {
        Path source = GeneratedGame.write(project.resolve("src/main/java/army"), scale);
        Files.writeString(project.resolve("pom.xml"), POM.formatted(VERSION, plugin));
        timeRebuilds(
                "`mvn process-classes` after an edit of those classes" + how,
                source,
                () -> run(project, "mvn -q process-classes"),
                timings);
    }

    private static void timeGradle(Path project, int scale, String plugin, String how, InterfaceTimings timings)
            throws Exception {
        Path source = GeneratedGame.write(project.resolve("src/main/java/army"), scale);
        Files.writeString(
                project.resolve("settings.gradle.kts"),
                "pluginManagement { repositories { mavenCentral(); mavenLocal() } }");
        Files.writeString(project.resolve("build.gradle.kts"), GRADLE_BUILD.formatted(plugin, VERSION));
        // A home of its own, so that the user's daemons are neither used nor stopped.
        String home = project.resolveSibling("gradle-home").toString();
        try {
            timeRebuilds(
                    "`gradle jar` likewise, in its daemon" + how,
                    source,
                    () -> run(project, "gradle -q jar -g", home),
                    timings);
        } finally {
            run(project, "gradle --stop -g", home);
        }
    }

    private static void timeRebuilds(String name, Path source, InterfaceTimings.Job build, InterfaceTimings timings)
            throws Exception {
        build.run();
        timings.time(name, 3, () -> {
            // Moving every line down changes every class.
            Files.writeString(source, "\n" + Files.readString(source));
            build.run();
        });
    }

    private static void run(Path folder, String words, String... more) throws IOException, InterruptedException {
        try (var command = new Command(
                folder,
                Stream.concat(Stream.of(words.split(" ")), Stream.of(more)).toList())) {
            command.finish(InterfaceTimings.TIMEOUT);
        }
    }
}
