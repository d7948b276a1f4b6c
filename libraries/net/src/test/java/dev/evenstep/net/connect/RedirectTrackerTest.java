package dev.evenstep.net.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.RoomCode;
import dev.evenstep.net.Home;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.net.store.TokenFile;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedirectTrackerTest {
    private static final String PIN = "A".repeat(26);
    private static final ServerAddress GIVEN = ServerAddress.parse("given.test");
    private static final ServerAddress NODE = ServerAddress.parse("node.test#" + PIN);

    private final RedirectTracker redirects = new RedirectTracker(GIVEN);

    @TempDir
    Path folder;

    @BeforeEach
    void getSentOn() throws MalformedException {
        redirects.follow(new Redirect(NODE.toString()));
        assertThat(redirects.next(true, 0).ifGone()).isEmpty();
        redirects.reached(NODE, InetAddress.getLoopbackAddress());
    }

    @Test
    void aMemberAsksTheGivenServerInTurnOnceItsNodeIsSilent() {
        assertThat(redirects.next(true, 10)).isEqualTo(new RedirectTracker.Attempt(NODE, true, Optional.of(GIVEN)));
        assertThat(redirects.next(true, 20).there()).isEqualTo(NODE);
        assertThat(redirects.next(true, 20)).isEqualTo(new RedirectTracker.Attempt(GIVEN, false, Optional.empty()));
        assertThat(redirects.next(true, 20).there()).isEqualTo(NODE);
    }

    @Test
    void aTokenThatWasFoundForTheNodeNeverGoesToTheGivenServer() {
        redirects.forgetGiven();

        for (int i = 0; i < 3; i++) {
            assertThat(redirects.next(true, 0)).isEqualTo(new RedirectTracker.Attempt(NODE, true, Optional.empty()));
        }
    }

    @Test
    void aTokenIsInheritedOnlyForTheServersThatHadItsRoom() {
        Home home = Home.at(folder);
        var code = new RoomCode("AAAAA");
        SeatToken first = new SeatToken(GIVEN.invite(code), home, true);
        first.share(NODE.invite(code));
        first.store();
        first.release(true, false);

        SeatToken next = new SeatToken(ServerAddress.parse("stranger.test").invite(code), home, true);
        assertThat(next.bytes()).isNotEqualTo(first.bytes());
        assertThat(next.inherit(NODE.invite(code))).isTrue();
        assertThat(next.bytes()).isEqualTo(first.bytes());
        next.store();
        next.release(true, false);
        assertThat(TokenFile.inherit(home, ServerAddress.parse("stranger.test").invite(code)))
                .isEmpty();
    }
}
