package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A settings file that someone has edited. */
class SettingsTest {
    private static final String PIN = "AAAAAAAAAAAAAAAAAAAAAAAAAA";

    @TempDir
    Path folder;

    private Settings settings(String text) throws IOException {
        Files.writeString(folder.resolve("settings"), text);
        return new Settings(Home.at(folder));
    }

    @ParameterizedTest
    @CsvSource({
        "server=example.test # at home, server, example.test",
        "Server = example.test\t#, server, example.test",
        "server=example.test#" + PIN + " # pinned, server, example.test#" + PIN,
        "server=example.test\\#" + PIN + " #pinned, server, example.test#" + PIN,
        "server=example.test#ca # a certificate, server, example.test#ca",
        "server= # none yet, server,",
        "version=1 # leave it, version, 1",
        "volume: 50 #see C:\\users, volume, 50",
        "name=Ann #1, name, Ann #1",
        "name=Ann #1 # that's me, name, Ann #1",
        "first-keys.hold = #, first-keys.hold, #"
    })
    void aTrailingCommentIsNoPartOfTheValue(String line, String key, String value) throws IOException {
        Map<String, String> values = settings(line + "\r\ndirect=on\r\n").read();

        assertThat(values.get(key)).isEqualTo(value);
        assertThat(values).containsEntry("direct", "on");
    }

    @ParameterizedTest
    @ValueSource(strings = {PIN, "ca", "home"})
    void whatMayBeAPinIsNeverDroppedAsAComment(String word) throws IOException {
        Settings settings = settings("server=example.test #" + word + " # mine\ndirect=on");

        assertThatThrownBy(settings::server).hasMessageContainingAll("a space before #" + word, "comment");
        assertThat(settings.read()).containsEntry("direct", "on");
    }

    @Test
    void aSavedValueKeepsWhatLooksLikeAComment() throws IOException {
        Settings settings = settings("");
        settings.change(Map.of("name", "Ann # 1", "other", "# a #b"));

        assertThat(settings.read()).containsEntry("name", "Ann # 1").containsEntry("other", "# a #b");
    }
}
