package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a developer and a player get: the committed tree is cloned and installed, and used from outside. Maven runs offline,
 * so its cache must have the plugins of {@code mvn -Pdist install}.
 */
@Tag("system")
@Timeout(900)
class InstallTest {
    private static final Path ROOT = Path.of(System.getProperty("evenstep.root"));
    private static final String VERSION = "0.1.0-SNAPSHOT";
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @TempDir
    static Path shared;

    private static Path checkout;
    private static Path repository;

    @TempDir
    Path folder;

    @BeforeAll
    @Timeout(900)
    static void cloneAndInstall() throws Exception {
        checkout = shared.resolve("checkout");
        repository = shared.resolve("repository");
        Path cache = Path.of(System.getProperty("evenstep.cache"));
        borrow(cache, repository, "dev");
        borrow(cache.resolve("dev"), repository.resolve("dev"), "evenstep");

        run(shared, "git", "clone", "--quiet", ROOT.toUri(), checkout);
        // The formatter and the linters take minutes, and change nothing that is installed.
        maven(checkout, "-Pdist,!checks", "-DskipTests", "install");
        Files.move(checkout.resolve("dist/target/evenstep-" + VERSION + ".zip"), shared.resolve("evenstep.zip"));
        Files.move(checkout.resolve("examples"), shared.resolve("examples"));
        // Nothing that follows may lean on the checkout.
        Files.move(checkout, shared.resolve("gone"));
    }

    /** Links other people's artifacts into a fresh folder. */
    private static void borrow(Path from, Path to, String except) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> groups = Files.isDirectory(from) ? Files.list(from) : Stream.empty()) {
            for (Path group : groups.filter(group -> !group.endsWith(except)).toList()) {
                Files.createSymbolicLink(to.resolve(group.getFileName()), group);
            }
        }
    }

    @AfterAll
    static void returnWhatWasBorrowed() throws IOException {
        try (Stream<Path> paths = Files.walk(repository, 2)) {
            for (Path link : paths.filter(Files::isSymbolicLink).toList()) {
                Files.delete(link);
            }
        }
    }

    private static void maven(Path project, Object... goals) throws Exception {
        run(
                project,
                Stream.concat(
                                Stream.of(
                                        "mvn",
                                        "--batch-mode",
                                        "--quiet",
                                        "--offline",
                                        "-Dmaven.repo.local=" + repository),
                                Stream.of(goals))
                        .toArray());
    }

    private static Process start(Path in, Object... command) throws IOException {
        var builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
                .directory(in.toFile())
                .redirectErrorStream(true);
        builder.environment()
                .put("EVENSTEP_HOME", Files.createTempDirectory(shared, "home").toString());
        return builder.start();
    }

    private static String run(Path in, Object... command) throws Exception {
        Process process = start(in, command);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static Path artifact(String module, String suffix) {
        return repository.resolve(
                "dev/evenstep/evenstep-%s/%s/evenstep-%1$s-%2$s%s.jar".formatted(module, VERSION, suffix));
    }

    private static List<String> entries(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    @Test
    void theMavenExamplesBuildAgainstTheInstalledJarsAndPlay() throws Exception {
        for (String example : List.of("pong", "chip8")) {
            maven(
                    Files.move(shared.resolve("examples").resolve(example), folder.resolve(example)),
                    example.equals("pong") ? "install" : "package");
        }
        playPongInABrowserAgainstItsWindow(folder.resolve("pong"));
        assertThat(entries(folder.resolve("pong/target/pong.jar")))
                .contains("dev/evenstep/net/Evenstep.class", "dev/evenstep/woven/Program.class")
                .noneMatch(name -> name.matches("(javax/jmdns|org/slf4j)/.*"));

        // Its tests play the woven game. A second build must weave the original classes, and not its own output.
        maven(folder.resolve("pong"), "test", "-Dtest=PongTest#both*");
        Path jar = folder.resolve("chip8/target/chip8.jar");
        Process host = start(
                folder,
                JAVA,
                "-jar",
                jar,
                "host",
                "trails",
                "--headless",
                "--frames",
                120,
                "--bind",
                "127.0.0.1",
                "--port",
                0);
        try (BufferedReader lines = host.inputReader(UTF_8)) {
            String invite = lines.readLine();
            assertThat(invite).startsWith("invite evenstep://127.0.0.1:");
            String guest = run(folder, JAVA, "-jar", jar, "join", "trails", invite.split(" ", 2)[1], "--headless");

            assertThat(guest.strip())
                    .matches("tick \\d{3} hash \\p{XDigit}{16}")
                    .isEqualTo(lines.readLine());
            assertThat(host.waitFor()).isZero();
        } finally {
            host.destroyForcibly();
        }
        playChip8TwiceBetweenTwoWindows(jar);
    }

    /** The ROM adds 1 to its saved flag once key C is down, which is the second player's up arrow, and then stops. */
    private void playChip8TwiceBetweenTwoWindows(Path jar) throws Exception {
        Path rom = Files.writeString(folder.resolve("count.asm"), """
                        LD V1, 12
                wait:   SKP V1
                        JP wait
                        LD V0, R
                        ADD V0, 1
                        LD R, V0
                        RET
                """);
        Path save = folder.resolve("count.flags");
        String main = "dev.evenstep.examples.chip8.Main";
        Object[] hosting = {"host", rom, "--save", save, "--bind", "127.0.0.1", "--port", 0};
        try (var host = Window.of(folder.resolve("host"), jar.toString(), main, hosting);
                var guest = Window.of(
                        folder.resolve("guest"), jar.toString(), main, "join", rom, host.awaitPrinted("invite "))) {
            startMatch(host, guest);
            guest.xdotool("keydown", "Up");
            host.await("The ROM stopped: .*");
            guest.await("The ROM stopped: .*");
            guest.xdotool("keyup", "Up");
            assertThat(guest.awaitPrinted("tick ")).isEqualTo(host.awaitPrinted("tick "));

            guest.click("Ready");
            host.await("Player 2 wants to play again.");
            host.click("Rematch");
            host.await(".*Esc menu");
            guest.await(".*Esc menu");
            guest.xdotool("keydown", "Up");
            host.await("The ROM stopped: .*");
            assertThat(host.quit()).isZero();
        }
        assertThat(save).hasBinaryContent(new byte[] {2, 0, 0, 0, 0, 0, 0, 0});
        assertThat(folder.resolve("guest/chip8")).doesNotExist();
    }

    private static void playPongInABrowserAgainstItsWindow(Path pong) throws Exception {
        maven(pong.resolve("web"), "compile");
        try (var window = Window.of(
                        pong.resolve("home"),
                        pong.resolve("target/pong.jar").toString(),
                        "dev.evenstep.examples.pong.Main",
                        "web",
                        pong.resolve("web/target/site"),
                        0,
                        "127.0.0.1");
                var chromium = BrowserTab.Chromium.start();
                var tab = new BrowserTab(chromium, BrowserTab.Device.LAPTOP)) {
            tab.page.navigate(window.awaitPrinted("link "));
            window.await("ready");
            window.click("Ready");
            tab.page.waitForSelector("text=You are on the right");
            tab.page.keyboard().down("ArrowDown");
            // It comes back from a snapshot of the woven state.
            tab.page.waitForSelector("#score:has-text('1 : 0')");
            tab.page.reload();
            tab.await(() -> tab.page.textContent("#caption").contains("to play again"));

            assertThat(tab.page.textContent("#score")).isEqualTo("5 : 0");
            assertThat(tab.page.textContent("#caption")).doesNotContain("sync");
            assertThat(window.awaitPrinted("Left ")).isEqualTo("wins.");
            window.await("You win!");
        }
    }

    @Test
    void cratesBuildsWithGradleAndTwoWindowsPlayIt() throws Exception {
        Path project = Files.move(shared.resolve("examples/crates"), folder.resolve("crates"));
        gradle(project, "test", "--tests", "*twoBots*", "installDist");

        String jars = jarsOf(project.resolve("build/install/crates"), "crates.jar");
        String main = "dev.evenstep.examples.crates.Main";
        try (var host = Window.of(folder.resolve("host"), jars, main, "host", 0, "127.0.0.1");
                var guest = Window.of(folder.resolve("guest"), jars, main, "join", host.awaitPrinted("invite "))) {
            startMatch(host, guest);
            // The guest rolls off its end again and again.
            guest.xdotool("keydown", "Right");
            host.await("You win!|Player 2 wins");
            guest.await(host.texts().contains("You win!") ? "Player 1 wins" : "You win!");
        }
    }

    private static void gradle(Path project, String... tasks) throws Exception {
        run(project, gradleCommand(tasks));
    }

    private static Object[] gradleCommand(String... tasks) throws IOException {
        // Gradle passes over a library in mavenLocal() of which Maven has fetched only the jars with native code.
        Path script = Files.writeString(
                shared.resolve("init.gradle"),
                "allprojects { repositories { maven { url = '" + repository.toUri() + "' } } }");
        Stream<Object> command = Stream.of(
                System.getenv("EVENSTEP_GRADLE"),
                "--init-script",
                script,
                "--offline",
                "--no-daemon",
                "--quiet",
                "--gradle-user-home",
                shared.resolve("gradle"),
                "-Dmaven.repo.local=" + repository);
        return Stream.concat(command, Stream.of(tasks)).toArray();
    }

    /** The class path of a program that Gradle has installed. The jar with the woven classes comes first, as in its start script. */
    private static String jarsOf(Path installed, String woven) {
        return installed.resolve("lib").resolve(woven) + File.pathSeparator + installed.resolve("lib/*");
    }

    private static void startMatch(Window host, Window guest) throws Exception {
        host.await("Player 2");
        host.click("Ready");
        guest.await("ready");
        guest.press("Return");
        guest.await(".*Esc menu");
    }

    @Test
    void aNewProjectBuildsPassesItsTestAndPlaysBetweenTwoWindows() throws Exception {
        run(folder, "unzip", "-q", shared.resolve("evenstep.zip"));
        run(folder, folder.resolve("evenstep-" + VERSION + "/bin/evenstep"), "new", "Coin dash");
        Path project = folder.resolve("Coin dash");
        edit(
                project.resolve("core/src/main/java/com/example/coindash/CoinRush.java"),
                "MATCH_SECONDS = 45",
                "MATCH_SECONDS = 12");
        edit(
                project.resolve("assets/i18n/screens.properties"),
                "#evenstep.paused-by={0} has paused the match.",
                "evenstep.paused-by={0} hat's angehalten, später mehr.");
        gradle(project, "test", "installDist");
        assertThat(project.resolve("core/build/test-results/test/TEST-com.example.coindash.CoinRushTest.xml"))
                .content()
                .contains("tests=\"2\" skipped=\"0\" failures=\"0\"");

        String jars = jarsOf(project.resolve("lwjgl3/build/install/coin-dash"), "core.jar");
        String main = "com.example.coindash.lwjgl3.Lwjgl3Launcher";
        try (var host = Window.of(folder.resolve("host"), jars, main, "host", 0, "127.0.0.1");
                var guest = Window.of(folder.resolve("guest"), jars, main)) {
            guest.click("Join a room");
            guest.await("Paste");
            guest.submit(host.awaitPrinted("invite "));
            guest.click("Chat");
            guest.submit("good luck");
            host.await("Player 2: good luck");
            guest.press("Tab", "Tab");
            startMatch(host, guest);
            playThroughPauseResultAndRematch(host, guest);
            findTheGuestsRunInItsReplay(guest);
        }
        assertOpensAPairOfWindows(project);
    }

    private static void edit(Path file, String from, String to) throws IOException {
        assertThat(file).content().contains(from);
        Files.writeString(file, Files.readString(file).replace(from, to));
    }

    private static void playThroughPauseResultAndRematch(Window host, Window guest) throws Exception {
        guest.press("F3");
        guest.await("Ping");
        guest.press("Escape");
        guest.click("Pause");
        host.await("Player 2 hat's angehalten, später mehr.*");
        host.click("Resume");
        guest.xdotool("keydown", "Right");

        String result = host.await("You win!|Player 2 wins|A draw").get(2);
        guest.await(
                Map.of("You win!", "Player 1 wins", "Player 2 wins", "You win!").getOrDefault(result, result));
        guest.xdotool("keyup", "Right");
        guest.click("Ready");
        host.await("Player 2 wants to play again.");
        host.click("Rematch");
        guest.await(".*Esc menu");
        guest.press("Escape");
        guest.click("Leave");
        host.await("Player 2 left the match.*");
    }

    /** It has held the right arrow, so it ended at the right wall. */
    private static void findTheGuestsRunInItsReplay(Window guest) throws Exception {
        guest.await("Paste");
        guest.press("Escape");
        guest.click("Watch a replay");
        guest.click("0:12");
        guest.await("Speed");
        guest.press("End", "F5");
        for (String field : List.of("runners", "items", "\\[1]", "position")) {
            guest.click(field);
        }
        guest.await("938\\.0");
    }

    private static void assertOpensAPairOfWindows(Path project) throws Exception {
        try (var screen = new XDisplay(project.resolve("pair"))) {
            Process pair = screen.start(new ProcessBuilder(Stream.of(gradleCommand("pair"))
                            .map(String::valueOf)
                            .toList())
                    .directory(project.toFile()));
            Program.await(() -> screen.windows("Room ..... - Coin dash").size() == 2);
            Map<String, Integer> windows = screen.windows("Room ..... - Coin dash");

            // They share the screen's 1,400 pixels, give or take the window manager's frames.
            assertThat(windows.values().stream().sorted())
                    .satisfiesExactly(
                            left -> assertThat(left).isBetween(-10, 10),
                            right -> assertThat(right).isBetween(690, 710));
            screen.run(
                    "xdotool",
                    "windowactivate",
                    "--sync",
                    windows.keySet().iterator().next(),
                    "key",
                    "alt+F4");
            assertThat(pair.waitFor()).isZero();
            Program.await(() -> screen.windows("Coin dash").isEmpty());
        }
    }

    @Test
    void theArchiveRunsTheDemoWhereverItIsUnpacked() throws Exception {
        Path place = Files.createDirectory(folder.resolve("with a space"));
        run(place, "unzip", "-q", shared.resolve("evenstep.zip"));
        Path link = Files.createSymbolicLink(
                folder.resolve("evenstep"), place.resolve("evenstep-" + VERSION + "/bin/evenstep"));

        assertThat(run(shared, link, "demo", "--ticks", 120)).contains("Both sides agree.");
        assertServesThePage(link);
        assertThat(place.resolve("evenstep-" + VERSION + "/bin/evenstep.bat"))
                .content()
                .contains("\r\n");
    }

    private void assertServesThePage(Path launcher) throws Exception {
        Process host = start(
                folder, launcher, "host", "blocks", "--web", "--bot", "--json", "--bind", "127.0.0.1", "--port", 0);
        try (BufferedReader lines = host.inputReader(UTF_8)) {
            String event = lines.lines()
                    .filter(line -> line.contains("\"web\""))
                    .findFirst()
                    .orElseThrow();
            try (InputStream program = URI.create(Run.json(event).get("url").asText())
                    .resolve("page.wasm")
                    .toURL()
                    .openStream()) {
                assertThat(program.readNBytes(4)).isEqualTo("\0asm".getBytes(UTF_8));
            }
        } finally {
            host.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "core",
                "games",
                "net",
                "web",
                "session",
                "gdx",
                "testkit",
                "browser-check",
                "weaver",
                "maven-plugin"
            })
    void eachLibraryHasWhatAPublicRepositoryAsksFor(String module) throws Exception {
        assertThat(artifact(module, "-sources")).isNotEmptyFile();
        assertThat(entries(artifact(module, "-javadoc"))).contains("index.html");
        Path pom = Path.of(artifact(module, "").toString().replaceFirst("jar$", "pom"));
        assertThat(pom).content().containsPattern("\n  <name>Evenstep").contains("\n  <description>");
        assertThat(repository.resolve("dev/evenstep/evenstep-parent/%s/evenstep-parent-%1$s.pom".formatted(VERSION)))
                .content()
                .contains("<url>", "<licenses>", "<developers>", "<scm");
        for (String suffix : List.of("", "-sources", "-javadoc")) {
            try (var zip = new ZipFile(artifact(module, suffix).toFile())) {
                assertThat(zip.stream().map(ZipEntry::getTimeLocal)).containsOnly(LocalDateTime.of(2027, 1, 1, 0, 0));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"core, dev.evenstep", "net, dev.evenstep.net", "testkit, dev.evenstep.testkit"})
    void eachLibraryExportsAndDocumentsItsApiAlone(String module, String api) throws Exception {
        ModuleDescriptor descriptor =
                ModuleFinder.of(artifact(module, "")).find(api).orElseThrow().descriptor();
        String folderOfApi = api.replace('.', '/');

        assertThat(descriptor.exports())
                .filteredOn(export -> !export.isQualified())
                .extracting(ModuleDescriptor.Exports::source)
                // Woven code calls the first of these, and a game's entities inherit from the second.
                .filteredOn(name -> !name.equals("dev.evenstep.graph") && !name.equals("dev.evenstep.entity"))
                .containsExactly(api);
        assertThat(entries(artifact(module, "-javadoc")))
                .filteredOn(name -> name.endsWith("package-summary.html"))
                .containsExactly(api + "/" + folderOfApi + "/package-summary.html");
        assertThat(entries(artifact(module, "-sources"))).contains(folderOfApi + "/package-info.java");

        String warnings = run(
                shared,
                Path.of(JAVA).resolveSibling("javadoc"),
                "-quiet",
                "-Xdoclint:missing",
                "-Xmaxwarns",
                10_000,
                "-d",
                folder,
                "-cp",
                System.getProperty("java.class.path"),
                "-sourcepath",
                unpackSources(module),
                api);
        assertThat(warnings).contains("no @param");
        assertThat(warnings.replaceAll(".*no comment\\R\\s*private .*", "")).doesNotContain("no comment");
    }

    private Path unpackSources(String module) throws Exception {
        Path sources = Files.createDirectory(folder.resolve("sources"));
        run(sources, "unzip", "-q", artifact(module, "-sources"), "dev/*");
        return sources;
    }
}
