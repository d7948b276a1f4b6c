package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerAddressTest {
    private static final String PIN = "ABCDEFGHIJKLMNOPQRSTUVWXY4";
    private static final String FULL = "evenstep://example.test:9000#" + PIN;

    @ParameterizedTest
    @ValueSource(
            strings = {
                FULL,
                " \"" + FULL + "\"\r\n",
                "<" + FULL + "/>",
                "example.test:9000/#" + PIN,
                "EVENSTEP://Example.TEST:9000#abcdefghijklmnopqrstuvwxy4"
            })
    void whatPeoplePasteIsRead(String text) {
        assertThat(ServerAddress.parse(text)).hasToString(FULL);
    }

    @ParameterizedTest
    @CsvSource({"host, host:7420", "games, games:7420", "10.0.0.2:1/, 10.0.0.2:1", "[FD00::A], [fd00::a]:7420"})
    void shortFormsGetTheirDefaults(String text, String address) {
        assertThat(ServerAddress.parse(text)).hasToString("evenstep://" + address);
    }

    @ParameterizedTest
    @CsvSource({
        "' ', is empty",
        "host/K7QM2, leave out /K7QM2",
        "https://host, not an Evenstep address",
        "://host, not an Evenstep address",
        "host:0, port",
        "::1, [brackets]",
        "host#ABC, cut off"
    })
    void aMistakeIsNamed(String text, String cause) {
        assertThatThrownBy(() -> ServerAddress.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"K7QM2", " 'k7qm2' ", "\u201ck7 qm2\u201d"})
    void aBareCodeLeadsToARoomOnAServer(String text) {
        assertThat(Invite.bareCode(text).map(ServerAddress.parse(FULL)::invite))
                .contains(Invite.parse("example.test:9000/K7QM2#" + PIN));
        assertThat(Invite.bareCode("host/" + text)).isEmpty();
    }

    @Test
    void theDefaultServerIsKeptBesideSettingsThatAreNotKnown(@TempDir Path folder) throws IOException {
        var settings = new Settings(Home.at(folder));
        Path file = folder.resolve("settings");
        assertThat(settings.server()).isEmpty();
        Files.writeString(file, "volume=3\n");

        settings.server(Optional.of(ServerAddress.parse(FULL)));
        assertThat(settings.server()).contains(ServerAddress.parse(FULL));
        settings.server(Optional.empty());
        assertThat(settings.server()).isEmpty();
        assertThat(file).content().contains("volume=3", "version=1");

        Files.writeString(file, "version=2\n");
        assertThatThrownBy(() -> settings.server(Optional.empty())).hasMessageContaining("another version");
        assertThat(file).hasContent("version=2");
    }
}
