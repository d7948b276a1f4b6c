package dev.evenstep.net;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GuestTransportTest {
    private static final String KEY = "A".repeat(26);
    private static final String OTHER_KEY = "B".repeat(25) + "A";

    private final Invite given = Invite.parse("evenstep://play.example/K7QM2#" + KEY);

    // Nothing is dialled until it carries a client.
    private final GuestTransport transport =
            new GuestTransport(given, Network.defaults(), SeatToken.unkept(given), new GuestThreads.Own());

    @Test
    void theInviteToShareChangesOnlyWhenTheRoomMovesToANodeWithAnotherKey() {
        transport.redirect(ServerAddress.parse("evenstep://a.example#" + KEY));
        transport.path().send(new byte[1], 1);
        transport.redirect(ServerAddress.parse("evenstep://b.example#" + KEY));
        assertThat(transport.invites()).containsExactly(given);

        transport.redirect(ServerAddress.parse("evenstep://c.example#" + OTHER_KEY));
        assertThat(transport.invites()).containsExactly(Invite.parse("evenstep://c.example/K7QM2#" + OTHER_KEY));
    }
}
