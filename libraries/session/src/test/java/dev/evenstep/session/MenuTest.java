package dev.evenstep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.Settings;
import dev.evenstep.session.Menu.Field;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MenuTest {
    @TempDir
    Path folder;

    private Menu menuOf(GameType<?> type) {
        Home home = Home.at(folder);
        return new Menu(
                List.of(type),
                Network.defaults().withHome(home),
                new OptIns(new Settings(home), Runnable::run),
                LanSearch::ofLan);
    }

    @Test
    void aPlainDuelIsOfferedOnlyWhatItCanDoAndAskedOnlyWhatHasAChoice() {
        Menu menu = menuOf(GameType.builder("duel", setup -> (Game) tick -> {}).build());
        menu.hide(WayToPlay.TWO);
        menu.hide(Field.LAN);
        menu.way(WayToPlay.HOST);

        assertThat(menu.ways()).containsExactly(WayToPlay.HOST, WayToPlay.CREATE, WayToPlay.BROWSE, WayToPlay.JOIN);
        assertThat(menu.fields()).containsExactly(Field.NAME, Field.UPNP);
    }

    @Test
    void aMatchKeepsTheUsualRulesThatTheMenuDoesNotAskAbout() throws Exception {
        Menu menu = menuOf(Counter.TYPE);
        menu.usualRules(Counter.TYPE.rules().withSeats(3).withTickLimit(77));
        menu.way(WayToPlay.BOTS);
        menu.change(Field.PLAYERS, 1);
        menu.start();

        Rules rules = rulesOf(menu.poll().orElseThrow());

        assertThat(rules.seats()).isEqualTo(4);
        assertThat(rules.tickLimit()).isEqualTo(77);
    }

    private static <G extends Game> Rules rulesOf(RoomEntry<G> entry) throws Exception {
        try (Netplay<G> net =
                entry.opener().open((game, input) -> {}, new Options()).net()) {
            while (net.lobby().isEmpty()) {
                net.update();
            }
            return net.lobby().orElseThrow().rules();
        }
    }
}
