package dev.evenstep.desktop;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.desktop.draw.Canvas;
import dev.evenstep.desktop.draw.Palette;
import dev.evenstep.desktop.games.Presentation;
import dev.evenstep.desktop.input.Bindings;
import dev.evenstep.desktop.input.GameInput;
import dev.evenstep.desktop.input.Handling;
import dev.evenstep.desktop.sound.Sounds;
import dev.evenstep.net.RefusedException;
import dev.evenstep.session.Entrance;
import dev.evenstep.session.Inbox;
import dev.evenstep.session.Visit;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Opens the window, straight into a local match: {@code -Dmatch=GAME,RULE,SEATS,PEOPLE} and {@code -Dsize=WxH}. */
public final class Desktop {
    private Desktop() {}

    public static void open(List<GameType<?>> games) {
        List<String> match =
                List.of(System.getProperty("match", "blocks,garbage,2,1").split(",", -1));
        List<String> size = List.of(System.getProperty("size", "1280x720").split("x", -1));
        GameType<?> type = games.stream()
                .filter(one -> one.info().name().equals(match.get(0)))
                .findFirst()
                .orElseThrow();
        var config = new Lwjgl3ApplicationConfiguration();
        config.setTitle("Evenstep");
        config.setWindowedMode(Integer.parseInt(size.get(0)), Integer.parseInt(size.get(1)));
        config.setForegroundFPS(30);
        Rules rules = type.rules(match.get(1)).withSeats(Integer.parseInt(match.get(2)));
        new Lwjgl3Application(new Direct<>(Entrance.local(type, rules, Integer.parseInt(match.get(3)))), config);
    }

    @SuppressWarnings("NullAway.Init")
    private static final class Direct<G extends Game> extends ApplicationAdapter {
        private final Entrance<G> entrance;
        private Canvas canvas;
        private GameInput input;
        private Presentation<G> look;
        private Visit<G> visit;

        Direct(Entrance<G> entrance) {
            this.entrance = entrance;
        }

        @Override
        public void create() {
            canvas = new Canvas();
            input = new GameInput(new Bindings(), canvas.viewport(), entrance.people());
            Gdx.input.setInputProcessor(input);
            var handling = new Handling(Duration.ofMillis(150), Duration.ofMillis(33));
            look = Presentation.of(
                    entrance.type(), new Presentation.Kit(input.people(), input, handling, new Sounds(() -> 0.7)));
            var inbox = new Inbox(look);
            List<Controls<G>> each = IntStream.range(0, entrance.people())
                    .mapToObj(look::controls)
                    .toList();
            try {
                visit = new Visit<>(
                        entrance, entrance.door().open(Controls.perSeat(each), new Options().events(inbox)), inbox);
            } catch (IOException | RefusedException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void resize(int width, int height) {
            canvas.resize(width, height);
        }

        @Override
        public void render() {
            visit.update();
            input.open(visit.takesInput());
            ScreenUtils.clear(Palette.BACKGROUND);
            canvas.begin();
            if (visit.stage() != Visit.Stage.CONNECTING) {
                var area = new Rectangle(0, 36, canvas.width(), canvas.height() - 36);
                look.draw(canvas, area, visit.net(), visit.cast(), Gdx.graphics.getDeltaTime());
                String line = look.result(visit.net().game(), visit.cast())
                        .orElse(look.help(0, visit.net().setup().rules().variant()));
                canvas.box(8, 4, canvas.width() - 16, 28, 10, Palette.PANEL);
                canvas.text(line, canvas.width() / 2, 18, 15, Palette.DIM, Align.center);
            }
            canvas.end();
        }
    }
}
