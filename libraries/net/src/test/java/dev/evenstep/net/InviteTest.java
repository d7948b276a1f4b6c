package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.RoomCode;
import dev.evenstep.net.address.DestinationAddressPolicy;
import dev.evenstep.net.address.LanAddresses;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InviteTest {
    private static final String PIN = "ABCDEFGHIJKLMNOPQRSTUVWXY4";
    private static final String FULL = "evenstep://example.test:9000/K7QM2#" + PIN;

    @ParameterizedTest
    @ValueSource(
            strings = {
                FULL,
                " \"" + FULL + "\"\r\n",
                "\u201c" + FULL + "\u201d",
                "\u201e" + FULL + "\u201c",
                "\u00ab\u00a0" + FULL + "\u00a0\u00bb",
                "<" + FULL + ">",
                "Join me: <" + FULL + ">.",
                "Come (" + FULL + "), we start at 8",
                "'" + FULL + "/'",
                "example.test:9000/K7QM2/#" + PIN,
                "EVENSTEP://Example.TEST:9000/k7qm2#abcdefghijklmnopqrstuvwxy4"
            })
    void whatPeoplePasteIsRead(String text) {
        assertThat(Invite.parse(text))
                .isEqualTo(new Invite("example.test", 9000, new RoomCode("K7QM2"), Optional.of(PIN)))
                .hasToString(FULL);
    }

    @ParameterizedTest
    @CsvSource({
        "host/k7qm2, host, host:7420",
        "10.0.0.2:1/K7QM2/, 10.0.0.2, 10.0.0.2:1",
        "[::1]:7420/K7QM2, ::1, [::1]:7420",
        "[FD00::A]/K7QM2, fd00::a, [fd00::a]:7420"
    })
    void shortFormsGetTheirDefaults(String text, String host, String address) {
        Invite invite = Invite.parse(text);

        assertThat(invite.host()).isEqualTo(host);
        assertThat(invite).hasToString("evenstep://" + address + "/K7QM2").isEqualTo(Invite.parse(invite.toString()));
    }

    @ParameterizedTest
    @CsvSource({
        "' ', empty",
        "k7qm2, needs the host's address",
        "example.test, no room code",
        "evenstep://host:1#" + PIN + ", no room code",
        "https://host/K7QM2, not an Evenstep invite",
        "host/K7QM, not a room code",
        "host/K7QM2/more, not a room code",
        "host/K7QM2#ABCDEF, cut off",
        "host/K7QM2#, cut off",
        "Join me: evenstep://host/K7QM2 #" + PIN + ", not a host's address",
        "host/K7QM2#" + PIN + "A, not a pin",
        "'host/K7QM2#AB\nC', not a pin",
        "host:0/K7QM2, port",
        "host:65536/K7QM2, port",
        "host:x/K7QM2, not a host's address",
        "::1/K7QM2, brackets",
        "/K7QM2, not a host's address",
        "me@host/K7QM2, not a host's address",
        "host?x/K7QM2, not a host's address"
    })
    void aBadInviteGetsOneLineThatNamesTheCause(String text, String words) {
        assertThatThrownBy(() -> Invite.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .message()
                .contains(words)
                .hasLineCount(1);
    }

    @Test
    void theLikeliestAddressIsOfferedFirst() {
        List<InetAddress> found = Stream.of("::1", "127.0.0.1", "fe80::1", "fd00::2", "169.254.0.9", "192.168.1.2")
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList();

        assertThat(LanAddresses.rank(found))
                .map(NetUtil::toAddressString)
                .containsExactly("192.168.1.2", "fd00::2", "127.0.0.1", "::1");
    }

    @ParameterizedTest
    @CsvSource({
        "host/k7qm2#CA-aaaabbbbccccdddd, evenstep://host:7420/K7QM2#ca-AAAABBBBCCCCDDDD",
        "Join evenstep://Host:443/Games/eu/K7QM2#ca-AAAABBBBCCCCDDDD!, evenstep://host:443/Games/eu/K7QM2#ca-AAAABBBBCCCCDDDD",
        "host/games/K7QM2/#-AAAABBBBCCCCDDDD, evenstep://host:7420/games/K7QM2#-AAAABBBBCCCCDDDD"
    })
    void anInviteMayHaveAPathAnAuthorityAndASecret(String pasted, String canonical) {
        assertThat(Invite.parse(pasted)).hasToString(canonical).isEqualTo(Invite.parse(canonical));
        assertThat(ServerAddress.parse(Invite.parse(pasted).server().toString()))
                .isEqualTo(Invite.parse(pasted).server());
    }

    @ParameterizedTest
    @CsvSource({
        "host/K7QM2#ca-AAAAA, cut off",
        "host/K7QM2#ca-, cut off",
        "host/K7QM2#, cut off",
        "host/a b/K7QM2, path",
        "host/../K7QM2, path"
    })
    void aBrokenSecretOrPathIsNamed(String pasted, String cause) {
        assertThatThrownBy(() -> Invite.parse(pasted)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "203.0.113.1, 203.0.113.2, true",
        "203.0.113.1, 192.168.0.1, false",
        "203.0.113.1, 127.0.0.1, false",
        "2001:db8::1, fd00::1, false",
        "10.0.0.1, 10.0.0.2, true",
        "10.0.0.1, 224.0.0.1, false"
    })
    void aHostCannotTurnAGuestsDatagramsOnItsOwnNetwork(String host, String named, boolean allowed) {
        assertThat(DestinationAddressPolicy.mayBeNamedBy(
                        NetUtil.createInetAddressFromIpAddressString(host),
                        NetUtil.createInetAddressFromIpAddressString(named)))
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({
        "203.0.113.1, 203.0.113.2, true",
        "203.0.113.1, 100.100.0.1, false",
        "203.0.113.1, 169.254.0.1, false",
        "10.0.0.1, 127.0.0.1, false",
        "127.0.0.1, 10.0.0.1, true"
    })
    void norSendItOnToThere(String host, String named, boolean allowed) {
        assertThat(DestinationAddressPolicy.mayRedirect(
                        NetUtil.createInetAddressFromIpAddressString(host),
                        NetUtil.createInetAddressFromIpAddressString(named)))
                .isEqualTo(allowed);
    }
}
