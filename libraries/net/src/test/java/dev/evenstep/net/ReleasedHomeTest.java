package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Refusal;
import dev.evenstep.net.store.TokenFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files of a home as the release wrote them, and the invites and addresses that it accepted. */
class ReleasedHomeTest extends SocketFixture {
    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final String PIN = "KNNBKYIFGX7QMD7P33FBOI7VFE";
    private static final String INVITE = "evenstep://127.0.0.1:44949/8Y6ZY#" + PIN;

    private Home homeWith(String home, String file) throws IOException {
        Path copy = folder.resolve(home).resolve(file);
        Files.createDirectories(copy.getParent());
        Files.write(copy, Files.readAllBytes(RELEASED.resolve(file)));
        return Home.at(folder.resolve(home));
    }

    /** A guest with the released known hosts. Only their port is changed, since a test's host gets a free one. */
    private Network guestWhoKnows(Invite invite) throws IOException {
        Path file = homeWith("guest", "known-hosts").path().resolve("known-hosts");
        Files.writeString(file, Files.readString(file).replace(":44949 ", ":" + invite.port() + " "));
        return network("guest");
    }

    @Test
    void theHostKeyKeepsItsPinAndAGuestWhoKnowsItGetsIn() throws IOException {
        assertThat(HostKey.of(homeWith("host", "host-key.pem")).pin()).isEqualTo(PIN);
        Invite invite = host(Sum.endless()).invite();

        assertThat(invite.pin()).contains(PIN);
        assertAdmitted(join(unpinned("127.0.0.1", invite), guestWhoKnows(invite)));
    }

    @Test
    void theKnownHostsRefuseAnotherKey() throws IOException {
        Invite invite = host(Sum.endless()).invite();

        assertThat(refusalOf(join(unpinned("127.0.0.1", invite), guestWhoKnows(invite)))
                        .reason())
                .isEqualTo(Refusal.Reason.WRONG_KEY);
    }

    @Test
    void everySettingKeepsItsValue() throws IOException {
        var settings = new Settings(homeWith("guest", "settings"));

        assertThat(settings.server()).contains(ServerAddress.parse("example.test:7421#" + PIN));
        assertThat(settings.read())
                .containsAllEntriesOf(Map.of(
                        "name", "Zoë #1",
                        "invite", INVITE,
                        "das", "120",
                        "arr", "0",
                        "delay", "auto",
                        "volume", "35",
                        "overlay", "on",
                        "direct", "on",
                        "first-keys.turn-left", "L-Shift"));
    }

    @Test
    void theTokenOfAKilledGuestIsInherited() throws IOException {
        Home home = homeWith("guest", "tokens/abc0d4ada76f9e44c0b776c3949d8db9-9921a542");

        // That guest joined without the pin.
        TokenFile file =
                TokenFile.inherit(home, Invite.parse("127.0.0.1:44949/8Y6ZY")).orElseThrow();
        file.release(false);

        assertThat(HexFormat.of().formatHex(file.token().toArray())).isEqualTo("1350a72ad45ad0b26a5febf7ffcd994f");
    }

    @ParameterizedTest
    @CsvSource({
        INVITE + ", 127.0.0.1, 44949, 8Y6ZY, " + PIN,
        "Join me at " + INVITE + "!, 127.0.0.1, 44949, 8Y6ZY, " + PIN,
        "evenstep://[2001:DB8::7]:9000/K7QM2#knnbkyifgx7qmd7p33fboi7vfe, 2001:db8::7, 9000, K7QM2, " + PIN,
        "Example.TEST/k7qm2, example.test, 7420, K7QM2,",
        "192.0.2.7:7421/K7QM2, 192.0.2.7, 7421, K7QM2,"
    })
    void anInviteKeepsItsParts(String text, String host, int port, String code, String pin) {
        Invite invite = Invite.parse(text);

        assertThat(invite.host()).isEqualTo(host);
        assertThat(invite.port()).isEqualTo(port);
        assertThat(invite.code().text()).isEqualTo(code);
        assertThat(invite.pin()).isEqualTo(Optional.ofNullable(pin));
    }

    @ParameterizedTest
    @CsvSource({
        "evenstep://example.test:7420#" + PIN + ", example.test, 7420, " + PIN,
        "Example.TEST, example.test, 7420,",
        "192.0.2.7:7421, 192.0.2.7, 7421,",
        "[2001:db8::7], 2001:db8::7, 7420,"
    })
    void anAddressKeepsItsParts(String text, String host, int port, String pin) {
        ServerAddress address = ServerAddress.parse(text);

        assertThat(address.host()).isEqualTo(host);
        assertThat(address.port()).isEqualTo(port);
        assertThat(address.pin()).isEqualTo(Optional.ofNullable(pin));
    }
}
