package dev.evenstep.examples.chip8;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Netplay;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.session.MatchPlayers;
import java.util.Optional;
import java.util.function.Consumer;

/** Draws the display. It sends effects that may be taken back to the buzzer, and those that are certain to the save. */
final class Chip8Renderer implements Renderer<Chip8> {
    private static final Color DARK = Color.valueOf("101820");
    private static final Color LIT = Color.valueOf("F2C14E");

    private final Buzzer buzzer = new Buzzer();
    private final SaveSync save;
    private final Consumer<Ending> onEnded;

    Chip8Renderer(SaveSync save, Consumer<Ending> onEnded) {
        this.save = save;
        this.onEnded = onEnded;
    }

    @Override
    public void draw(Frame<Chip8> frame) {
        buzzer.stopIfDue();
        frame.paint((canvas, area) -> paint(frame.game().cpu.display, canvas, area));
    }

    /** Each of the machine's pixels is a whole number of the screen's, so that all are the same size. */
    private static void paint(Display display, Canvas canvas, Rectangle area) {
        float largest = Math.min(area.width / Display.WIDTH, area.height / Display.HEIGHT);
        float size = Math.max(1, (int) (largest / canvas.pixel())) * canvas.pixel();
        float left = canvas.snap(area.x + (area.width - size * Display.WIDTH) / 2);
        float bottom = canvas.snap(area.y + (area.height - size * Display.HEIGHT) / 2);
        canvas.rect(left, bottom, size * Display.WIDTH, size * Display.HEIGHT, DARK);
        for (int y = 0; y < Display.HEIGHT; y++) {
            for (int x = 0; x < Display.WIDTH; x++) {
                if (display.isLit(x, y)) {
                    canvas.rect(left + x * size, bottom + (Display.HEIGHT - 1 - y) * size, size, size, LIT);
                }
            }
        }
    }

    @Override
    public void cue(Effect effect) {
        buzzer.cue(effect);
    }

    @Override
    public void retracted(Effect effect) {
        buzzer.retracted(effect);
    }

    @Override
    public void confirmed(Effect effect) {
        save.confirmed(effect);
    }

    @Override
    public void update(Netplay<Chip8> net) {
        // The lobby may be showing in place of the game, and then nothing is drawn.
        buzzer.stopIfDue();
        save.update(net);
    }

    @Override
    public void ended(Ending ending) {
        onEnded.accept(ending);
    }

    /** A ROM cannot say who has won, so the only result is a fault. */
    @Override
    public Optional<String> result(Chip8 game, MatchPlayers players) {
        return Optional.of(game.cpu.fault).filter(fault -> !fault.isEmpty());
    }

    @Override
    public void reset() {
        buzzer.stop();
    }

    @Override
    public void dispose() {
        buzzer.dispose();
    }
}
