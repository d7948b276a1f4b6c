package dev.evenstep.presentation.games;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.football.Football;
import dev.evenstep.net.Evenstep;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.AutoRepeatSettings;
import dev.evenstep.presentation.input.Bindings;
import dev.evenstep.presentation.input.GameInput;
import dev.evenstep.presentation.input.PadButton;
import dev.evenstep.presentation.sound.Sounds;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Plays local matches through the presentations' controls, without a window. */
class ControlsTest {
    private final GameInput input = new GameInput(new Bindings(), 1);

    private <G extends Game> Netplay<G> start(GameType<G> type, Rules rules) {

        var handling = new AutoRepeatSettings(Duration.ZERO, Duration.ZERO);
        var kit = new Presentation.Kit(
                input.people(), input, handling, new Sounds((sound, loudness, pitch) -> Sounds.Voice.SILENT, () -> 1));
        input.open(true);
        return Evenstep.local(
                type,
                rules.withCountdown(Duration.ZERO),
                Presentation.of(type, kit).controls(0),
                new Options().seats(rules.memberSeats()).autoStart(true));
    }

    private static <G extends Game> void playUntil(Netplay<G> net, Predicate<G> done) throws InterruptedException {
        do {
            Thread.sleep(2);
            net.update();
        } while (net.phase() != Netplay.Phase.PLAYING || !done.test(net.game()));
    }

    @Test
    @Timeout(20)
    void aHeldKeyRepeatsToTheWall() throws InterruptedException {
        try (Netplay<Blocks> net = start(Blocks.TYPE, Blocks.TYPE.rules("marathon"))) {
            playUntil(net, game -> game.board(0).hasPiece());
            input.keyDown(Keys.LEFT);
            playUntil(net, game -> GhostPiece.of(game, 0).cells().stream().anyMatch(cell -> cell.x == 0));

            assertThat(net.game().board(0).score()).isZero();
        }
    }

    @Test
    @Timeout(20)
    void aGamepadAimsInTheRoyale() throws InterruptedException {
        try (Netplay<Blocks> net =
                start(Blocks.TYPE, Blocks.TYPE.rules("royale").withSeats(4).withBots(3))) {
            playUntil(net, game -> game.ticks() > 0);
            input.button(0, PadButton.FLICK_RIGHT, true);
            playUntil(net, game -> game.royale().sights(0).aim() != Aim.RANDOM);

            assertThat(net.game().royale().sights(0).aim()).isEqualTo(Aim.BADGES);
        }
    }

    @Test
    @Timeout(20)
    void aStickRunsTheWayThatItIsPushed() throws InterruptedException {
        try (Netplay<Football> net =
                start(Football.TYPE, Football.TYPE.rules().withSeats(2).withBots(1))) {
            input.stick(0, new Vector2(0, 0.5f));
            playUntil(net, game -> Math.abs(game.player(0).velocityY()) > 1);

            assertThat(net.game().player(0).velocityY()).isNegative();
        }
    }

    @Test
    void aTapBetweenTwoTicksCountsOnce() {
        var latch = new TapLatch(input.people().get(0));
        input.open(true);
        input.keyDown(Keys.SPACE);
        input.keyUp(Keys.SPACE);

        assertThat(latch.take(Action.PRIMARY, Bomber.BOMB)).isEqualTo(Bomber.BOMB);
        assertThat(latch.take(Action.PRIMARY, Bomber.BOMB)).isZero();
    }
}
