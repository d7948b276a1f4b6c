package dev.evenstep.net.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.Invite;
import dev.evenstep.net.ServerAddress;
import org.junit.jupiter.api.Test;

class SharedInviteTest {
    private static final String KEY = "A".repeat(26);
    private static final String OTHER_KEY = "B".repeat(25) + "A";
    private static final String SECRET = "C".repeat(16);

    private final SharedInvite shared = new SharedInvite(Invite.parse("play.example/K7QM2"));

    @Test
    void aTypedCodeBecomesAWholeInvite() {
        shared.reached(ServerAddress.parse("play.example#" + KEY), KEY);
        shared.secret(SECRET);

        assertThat(shared.get()).hasToString("evenstep://play.example:7420/K7QM2#" + KEY + "-" + SECRET);
    }

    @Test
    void itsAddressChangesOnlyWhenTheRoomMovesToANodeWithAnotherKey() {
        shared.reached(ServerAddress.parse("play.example#ca"), KEY);
        shared.reached(ServerAddress.parse("a.example#ca"), KEY);
        shared.secret(SECRET);
        shared.roomMoved();
        shared.reached(ServerAddress.parse("b.example#ca"), KEY);
        assertThat(shared.get()).hasToString("evenstep://play.example:7420/K7QM2#ca-" + SECRET);

        shared.roomMoved();
        shared.reached(ServerAddress.parse("c.example#" + OTHER_KEY), OTHER_KEY);
        assertThat(shared.get()).hasToString("evenstep://c.example:7420/K7QM2#" + OTHER_KEY + "-" + SECRET);
    }
}
