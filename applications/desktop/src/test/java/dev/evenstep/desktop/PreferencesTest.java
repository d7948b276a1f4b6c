package dev.evenstep.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.desktop.Preferences.Dial;
import dev.evenstep.net.Home;
import dev.evenstep.net.Settings;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.Bindings.Device;
import dev.evenstep.presentation.input.Bindings.Slot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreferencesTest {
    private static final Slot UP = new Slot(Device.FIRST_KEYS, Action.UP);
    private static final Slot DROP = new Slot(Device.SECOND_KEYS, Action.PRIMARY);

    @TempDir
    Path home;

    private Preferences load() {
        return new Preferences(new Settings(Home.at(home)));
    }

    private Preferences load(String text) throws IOException {
        Files.writeString(home.resolve("settings"), text);
        return load();
    }

    @Test
    void whatIsSavedComesBack() {
        Preferences first = load();
        first.name = "Zoë\u001b\ufffd = #1 \\";
        first.turn(Dial.DAS, -2);
        first.turn(Dial.OVERLAY, 1);
        first.bindings.bind(UP, "Enter");
        first.save(Runnable::run);

        Preferences second = load();
        assertThat(second.texts()).isEqualTo(first.texts());
        assertThat(second.handling().das()).hasMillis(130);
        assertThat(second.bindings.name(DROP)).isEqualTo("W");
        assertThat(second.takeTrouble()).isEmpty();
    }

    @Test
    void twoWindowsKeepEachOthersChangesAndKeysThatAreNotKnown() throws IOException {
        Preferences one = load("server=localhost\ntheme=dark\n");
        Preferences other = load();
        one.name = "Ada";
        other.turn(Dial.VOLUME, 100);
        one.save(Runnable::run);
        other.save(Runnable::run);

        assertThat(home.resolve("settings"))
                .content()
                .contains("name=Ada", "volume=100", "server=localhost", "theme=dark");
    }

    @Test
    void caseSpacesLineEndsAndAByteOrderMarkChangeNothing() throws IOException {
        var clean =
                load("version=1\nname=Ada\noverlay=on\nfirst-keys.up=L-Shift\n").texts();
        Preferences untidy =
                load("\ufeffVersion = 1 \r\n\r\n  NAME=Ada \r\nOverlay=ON\r\nFirst-Keys.Up = l-shift\t\r\n");

        assertThat(untidy.texts()).isEqualTo(clean).containsEntry("first-keys.up", "L-Shift");
        assertThat(untidy.takeTrouble()).isEmpty();
    }

    @Test
    void aCrashDuringASaveLeavesTheEarlierSettings() throws IOException {
        Files.writeString(home.resolve("settings.new"), "name=B");
        Preferences after = load("name=Ada\n");
        assertThat(after.name).isEqualTo("Ada");

        after.name = "Eve";
        after.save(Runnable::run);
        assertThat(load().name).isEqualTo("Eve");
    }

    @ParameterizedTest
    @ValueSource(strings = {"name=A\0\0\0", "name=\\u12", "version=x"})
    void aDamagedFileIsSetAsideAndNeverOverAnother(String text) throws IOException {
        Files.writeString(home.resolve("settings.damaged-1"), "earlier");
        Preferences preferences = load(text);
        preferences.name = "Ada";
        preferences.save(Runnable::run);

        assertThat(preferences.takeTrouble().orElseThrow()).contains("settings.damaged-2");
        assertThat(home.resolve("settings.damaged-1")).hasContent("earlier");
        assertThat(home.resolve("settings.damaged-2")).hasContent(text);
        assertThat(load().name).isEqualTo("Ada");
    }

    @ParameterizedTest
    @ValueSource(strings = {"volume=101", "das=fast", "first-keys.up=Escape", "gamepad.up=W", "server=https://x"})
    void aBadValueIsNamedAndCostsNoOther(String line) throws IOException {
        assertThat(load("name=Ada\n" + line).takeTrouble().orElseThrow())
                .contains(line.substring(0, line.indexOf('=')));

        assertThat(home.resolve("settings.damaged-1")).content().contains(line);
        assertThat(load().name).isEqualTo("Ada");
        assertThat(load().takeTrouble()).isEmpty();
    }

    @Test
    void aNewerVersionsFileIsLeftAlone() throws IOException {
        Preferences preferences = load("version=2\nname=Ada");
        preferences.name = "Eve";
        preferences.save(Runnable::run);

        assertThat(preferences.takeTrouble().orElseThrow()).contains("another version");
        assertThat(home.resolve("settings")).hasContent("version=2\nname=Ada");
    }
}
