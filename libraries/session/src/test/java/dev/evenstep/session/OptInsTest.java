package dev.evenstep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.Home;
import dev.evenstep.net.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptInsTest {
    @TempDir
    Path home;

    private OptIns load() {
        return new OptIns(new Settings(Home.at(home)), Runnable::run);
    }

    private OptIns load(String text) throws IOException {
        Files.writeString(home.resolve("settings"), text);
        return load();
    }

    private static List<OptIn> on(OptIns optIns) {
        return Stream.of(OptIn.values()).filter(optIns::isOn).toList();
    }

    @Test
    void allAreOffAtFirstAndTwoProgramsKeepEachOthersChoices() {
        OptIns terminal = load();
        OptIns window = load();
        assertThat(on(terminal)).isEmpty();

        terminal.toggle(OptIn.LAN);
        window.toggle(OptIn.DIRECT);
        assertThat(on(load())).containsExactly(OptIn.DIRECT, OptIn.LAN);

        terminal.toggle(OptIn.LAN);
        assertThat(on(load())).containsExactly(OptIn.DIRECT);
    }

    @Test
    void caseSpacesAndLineEndsChangeNothing() throws IOException {
        OptIns optIns = load("\ufeffDirect = ON \r\n\r\n UPNP=Off\r\nlan=On\t\r\n");

        assertThat(on(optIns)).containsExactly(OptIn.DIRECT, OptIn.LAN);
        assertThat(optIns.takeTrouble()).isEmpty();
    }

    @Test
    void aValueThatMakesNoSenseIsOffAndIsNamedOnce() throws IOException {
        OptIns optIns = load("upnp=on\\u001bce\nlan=on\n");

        assertThat(on(optIns)).containsExactly(OptIn.LAN);
        assertThat(optIns.takeTrouble()).contains("The setting upnp=once is neither on nor off, so it counts as off.");
        assertThat(optIns.takeTrouble()).isEmpty();
    }

    @Test
    void aFileOfAnotherVersionTurnsNothingOnAndIsLeftAlone() throws IOException {
        OptIns optIns = load("version=2\nupnp=on");
        assertThat(on(optIns)).isEmpty();
        assertThat(optIns.takeTrouble().orElseThrow()).contains("another version");

        optIns.toggle(OptIn.LAN);
        assertThat(on(optIns)).containsExactly(OptIn.LAN);
        assertThat(optIns.takeTrouble().orElseThrow()).contains("not saved");
        assertThat(home.resolve("settings")).hasContent("version=2\nupnp=on");
    }
}
