package dev.evenstep.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Adder;
import dev.evenstep.Events;
import dev.evenstep.Mode;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomFixture;
import dev.evenstep.Rules;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.replay.HistoryListener;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class ViewRulesTest {
    private static final Rules RULES = Adder.VIEWED.rules().withMode(Mode.AUTHORITATIVE);

    private static void refuses(Rules rules, RoomEnvironment environment, String because) {
        assertThatThrownBy(() -> RoomFixture.newRoom(Adder.VIEWED.info(), rules, environment))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(because);
    }

    @Test
    void aServerRefusesASeedAGameThatItLacksAndBotsThatTheGameLacks() {
        refuses(RULES.withSeed(1), RoomFixture.SERVER, "chooses the seed");
        refuses(RULES, RoomEnvironment.NONE, "lacks the code of adder version 1");
        refuses(RULES.withBots(1), RoomFixture.SERVER, "has no bot");
        refuses(RULES.withMode(Mode.ELECTED).withBots(1), RoomFixture.SERVER, "has no bot");
    }

    @Test
    void anOwnerCannotSlipASeedInLater() {
        var rig = new RoomFixture(Adder.VIEWED.info(), RULES);
        var refusals = new ArrayList<Refusal.Reason>();
        RoomFixture.End owner = rig.join(Adder.VIEWED, RoomFixture.CODE, new Options().events(new Events() {
                    @Override
                    public void refused(Refusal refusal) {
                        refusals.add(refusal.reason());
                    }
                }));
        rig.run(5);
        owner.client.rules(RULES.withSeed(1));
        rig.run(5);

        assertThat(refusals).containsExactly(Refusal.Reason.BAD_RULES);
    }

    @Test
    void theEnginesOwnIllegalArgumentIsNotShownAsBadRules() {
        var bug = new IllegalArgumentException("a bug");
        var rig = new RoomFixture(Adder.HELD.info(), Adder.HELD.rules(), new RoomEnvironment() {
            @Override
            public HistoryListener history() {
                throw bug;
            }
        });
        rig.join(Adder.HELD, RoomFixture.CODE, new Options());
        rig.join(Adder.HELD, RoomFixture.CODE, new Options());

        assertThatThrownBy(() -> rig.run(20)).isSameAs(bug);
    }

    @Test
    void manySeatsNeedAModeWithViews() {
        refuses(Adder.VIEWED.rules().withSeats(65), RoomFixture.SERVER, "choose authoritative");
    }
}
