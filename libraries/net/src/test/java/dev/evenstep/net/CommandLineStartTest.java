package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Netplay;
import dev.evenstep.Options;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineStartTest extends SocketFixture {
    private final List<Invite> announced = new ArrayList<>();

    private Netplay<Sum> start(String home, String... arguments) {
        return seat(
                new CommandLineStart<>(Sum.TYPE, Sum.ticks(30), Sum.KEYS, new Options(), network(home), announced::add)
                        .start(arguments));
    }

    @Test
    void oneHostsAndAnotherJoinsByTheInviteThatItAnnounced() {
        Netplay<Sum> host = start("host", " Host", "0", "127.0.0.1");
        assertAgreeAt(30, host, start("guest", "JOIN", "", announced.get(0) + "\r\n"));
    }

    @Test
    void withNoArgumentsThePlayerHasTheFirstSeatAndNoPortIsOpened() {
        Netplay<Sum> alone = start("alone");
        assertThat(endingOf(alone).tick()).isEqualTo(30);
        assertThat(alone.game().totals[0]).isPositive();
        assertThat(alone.game().totals[1]).isZero();
        assertThat(announced).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"play", "join", "host x", "host 0 127.0.0.1 more"})
    void anythingElseIsToldWhatTheArgumentsAre(String line) {
        assertThatThrownBy(() -> start("home", line.split(" "))).hasMessageContaining("join INVITE");
    }
}
