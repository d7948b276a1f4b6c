package dev.evenstep.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Refusal;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.server.ServerFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest extends ServerFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            limits.roms = 1                 | no setting limits.roms
            [limts]                         | no setting limts. The tables are listen, acme
            rooms.createKey = 'a'           | no setting rooms.createKey. Is it rooms.create_key?
            port = 1                        | Is it listen.port or metrics.port or htttp.port?
            limits = { roms = 1, bots = -1 } | no setting limits.roms. See docs/server.md. Also, limits.bots must be
            metrics.bind = 127.0.0.1        | Text and addresses go in quotes
            limits.version = 1              | no setting limits.version
            limits.rooms = 0                | limits.rooms must be a whole number from 1
            limits.rooms = 1.5              | limits.rooms must be a whole number
            limits.rooms = 4294967297       | limits.rooms must be a whole number
            listen.port = '80'              | listen.port must be a whole number from 0 to 65535, without quotes
            listen.bind = 'nowhere'         | listen.bind must be an IP address
            listen.certificate = 'a.pem'    | listen.certificate needs listen.private_key
            log.level = 'loud'              | log.level must be one of
            rooms.create_key = 271828       | rooms.create_key must be text
            rooms.create_key = ''           | rooms.create_key must be text in quotes, and not empty
            rooms.create_key = s271828      | is not TOML near line 2
            tickets.audience = 'a'          | tickets.audience needs tickets.algorithm
            tickets = { algorithm = 'none', key_file = 'k' }  | tickets.algorithm must be
            tickets = { algorithm = 'HS256', key_file = 'k' } | tickets.key_file names
            tickets = { algorithm = 'HS512', key_file = 'short' } | tickets.key_file must hold a secret
            tickets = { algorithm = 'RS256', key_file = 'short' } | tickets.key_file must hold a public key
            """)
    void aMistakeIsNamedInOneLine(String line, String words) throws IOException {
        Path file = configure(line);
        Files.writeString(folder.resolve("short"), "271828");

        assertThatThrownBy(() -> Config.read(file))
                .isInstanceOf(IOException.class)
                .message()
                .startsWith(file.toString())
                .contains(words)
                .doesNotContain("271828")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "version = 2", "version = '1'"})
    void theVersionIsRequired(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("server.toml"), text);

        assertThatThrownBy(() -> Config.read(file)).hasMessageContaining("version must be 1");
    }

    @Test
    void aFileFromWindowsIsRead() throws IOException {
        Config config = Config.read(
                Files.writeString(
                        folder.resolve("server.toml"),
                        "\uFEFFversion = 1\r\n[limits]\r\nspectators_per_room = 1\r\nmessages_per_second = 2\r\nbytes_per_second = 3\r\ndatagrams_per_second = 4\r\n"));

        assertThat(config.memberLimits()).isEqualTo(new MemberLimits(1, 2, 3, 4));
    }

    @Test
    void aReloadAppliesAGoodFileAndKeepsTheOldForABadOne() throws Exception {
        serve("limits.rooms = 1");
        create(ENDLESS);

        configure("limits.rooms = 2", "limits.roms = 3");
        assertThatThrownBy(() -> post("reload")).hasMessageContainingAll("limits.roms", "unchanged");
        assertThat(refusal(CREATE)).isEqualTo(Refusal.Reason.SERVER_FULL);

        configure("limits.rooms = 2", "listen.threads = 7", "log.level = 'warn'");
        JsonNode answer = post("reload");
        assertThat(answer.get("changed")).map(JsonNode::asText).containsExactly("log.level", "limits.rooms");
        assertThat(answer.get("needsRestart")).map(JsonNode::asText).containsExactly("listen.threads");
        assertThat(answer(CREATE)).isInstanceOf(Created.class);
        assertThat(logs.level()).isEqualTo("warn");
    }

    @Test
    void theManualGivesEverySettingWithItsDefault() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("evenstep.root"), "docs/server.md"));

        for (Setting setting : Setting.values()) {
            Object standard = setting.standard();
            assertThat(manual)
                    .contains("| `" + setting.key() + "` | "
                            + (standard.equals("") || standard.equals(List.of()) ? "none" : standard) + " |");
        }
    }

    @Test
    void aPathMayBeginWithTheHomeFolderButWithNothingElseThatAShellExpands() throws IOException {
        assertThat(Config.read(configure("[replays]", "folder = '~/replays'")).path(Setting.REPLAYS_FOLDER))
                .isEqualTo(Path.of(System.getProperty("user.home"), "replays"));
        for (String path : List.of("~ada/replays", "$HOME/replays", "%APPDATA%/replays")) {
            assertThatThrownBy(() -> Config.read(configure("[replays]", "folder = '" + path + "'")))
                    .isInstanceOf(BadSettings.class)
                    .hasMessageContaining(path + " needs a shell");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "plain = true | listen.plain needs listen.proxies",
                "plain = 'yes' | listen.plain must be true or false",
                "proxy_protocol = true | needs listen.proxies",
                "proxies = ['nginx'] | IP addresses or ranges",
                "proxies = ['0.0.0.0/0'] | IP addresses or ranges",
                "proxies = [] | not empty",
                "advertise = 'https://a.test' | HOST, HOST:PORT or HOST:PORT/PATH"
            })
    void aProxySettingThatWouldBeUnsafeOrUselessIsNamed(String line, String cause) {
        assertThatThrownBy(() -> Config.read(configure("[listen]", line)))
                .isInstanceOf(BadSettings.class)
                .hasMessageContaining(cause);
    }
}
