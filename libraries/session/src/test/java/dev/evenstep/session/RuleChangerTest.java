package dev.evenstep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Rules;
import dev.evenstep.Variant;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RuleChangerTest {
    @Test
    void everyChangeOfRuleOrSeatsGivesRulesThatTheGameAccepts() {
        for (GameType<?> type : List.of(Blocks.TYPE, Bomber.TYPE)) {
            var ruleChanger = new RuleChanger(type.info());
            var random = new SplittableRandom(1);
            List<Variant> variants = type.info().variants();
            Rules rules = type.rules();
            for (int change = 0; change < 500; change++) {
                Variant variant = variants.get(random.nextInt(variants.size()));
                rules = rules.mode().hasViews() ? rules.withBots(random.nextInt(rules.seats() + 1)) : rules;
                Rules next = ruleChanger.change(rules, variant, random.nextInt(110));

                assertThat(type.info().check(next).variant()).isEqualTo(variant.name());
                assertThat(next.memberSeats()).isGreaterThanOrEqualTo(Math.min(rules.memberSeats(), next.seats()));
                rules = next;
            }
        }
    }

    @Test
    void aRoomKeepsItsBotsAndTheirModeUnderANewRule() {
        GameInfo game = Blocks.TYPE.info();
        Rules duel = new RuleChanger(game)
                .change(Blocks.TYPE.rules("royale").withSeats(100).withBots(99), game.variant("garbage"), 100);

        assertThat(duel)
                .isEqualTo(Blocks.TYPE.rules().withMode(Mode.AUTHORITATIVE).withBots(1));
    }
}
