package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Setup;
import dev.evenstep.games.blocks.Action;
import dev.evenstep.games.blocks.AutoRepeat;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Clear;
import dev.evenstep.games.blocks.Spin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Blocks in a terminal: the boards side by side, one's own on the left. */
final class BlocksFrontend implements Frontend<Blocks> {
    private static final int CALLOUT_TICKS = 90;
    private static final List<String> CLEARS = List.of("", "SINGLE", "DOUBLE", "TRIPLE", "QUAD");
    private static final Map<String, Action> KEYS = Map.of(
            "left",
            Action.LEFT,
            "right",
            Action.RIGHT,
            "down",
            Action.SOFT_DROP,
            " ",
            Action.HARD_DROP,
            "up",
            Action.CW,
            "x",
            Action.CW,
            "z",
            Action.CCW,
            "c",
            Action.HOLD);

    private final AutoRepeat keys = new AutoRepeat();
    private final Map<Integer, Effect> latestClears = new HashMap<>();

    @Override
    public void draw(Canvas canvas, int rows, Blocks game, Setup setup, int tick, int own) {
        if (rows < BoardPicture.SMALL_ROWS || canvas.width < game.seats() * BoardPicture.SMALL_COLUMNS) {
            canvas.text(
                    0,
                    0,
                    "Enlarge the terminal to " + game.seats() * BoardPicture.SMALL_COLUMNS + "×"
                            + (BoardPicture.SMALL_ROWS + 1),
                    Palette.WARNING);
            return;
        }
        boolean large = rows >= BoardPicture.ROWS && canvas.width >= game.seats() * BoardPicture.LARGE_COLUMNS - 1;
        int columns = Math.min(
                canvas.width / game.seats(), large ? BoardPicture.LARGE_COLUMNS + 4 : BoardPicture.SMALL_COLUMNS + 4);
        int top = Math.max(0, (rows - (large ? BoardPicture.ROWS : BoardPicture.SMALL_ROWS)) / 2);
        int left = (canvas.width - game.seats() * columns) / 2
                + Math.max(0, columns - (large ? BoardPicture.LARGE_COLUMNS : BoardPicture.SMALL_COLUMNS)) / 2;
        for (int place = 0; place < game.seats(); place++) {
            int seat = (place + Math.max(0, own)) % game.seats();
            new BoardPicture(canvas, game.board(seat), left + place * columns, top, large)
                    .draw(setup.players().get(seat).name(), seat == own, callout(seat, tick));
        }
    }

    private List<String> callout(int seat, int tick) {
        Effect effect = latestClears.get(seat);
        if (effect == null || tick - effect.tick() > CALLOUT_TICKS) {
            return List.of();
        }
        Clear clear = Clear.unpack(effect.value());
        return Stream.of(
                        clear.spin() == Spin.NONE ? "" : clear.spin() == Spin.MINI ? "MINI SPIN" : "T-SPIN",
                        CLEARS.get(clear.lines()),
                        clear.isBackToBack() ? "B2B ×" + clear.b2b() : "",
                        clear.combo() > 0 && clear.lines() > 0 ? "COMBO " + clear.combo() : "",
                        clear.allClear() ? "ALL CLEAR" : "")
                .filter(word -> !word.isEmpty())
                .toList();
    }

    @Override
    public void cue(Effect effect) {
        if (effect.kind() == Blocks.CLEAR) {
            latestClears.put(effect.seat(), effect);
        }
    }

    @Override
    public void retracted(Effect effect) {
        latestClears.remove(effect.seat(), effect);
    }

    @Override
    public void key(Key key) {
        Action action = KEYS.get(key.name());
        if (action != null) {
            switch (key.motion()) {
                case TAP -> keys.tap(action);
                case PRESS -> keys.press(action, System.nanoTime());
                case RELEASE -> keys.release(action, System.nanoTime());
                case REPEAT -> {}
            }
        }
    }

    @Override
    public Controls<Blocks> controls() {
        return (game, input) -> keys.drain(input, System.nanoTime());
    }

    @Override
    public void reset() {
        keys.reset();
        latestClears.clear();
    }

    @Override
    public List<String> help() {
        return List.of("←→ move  ↓ soft drop  Space drop  ↑/X, Z turn  C hold", "Space drop  Z/X turn  C hold");
    }

    @Override
    public Optional<String> result(Blocks game, Setup setup, int own) {
        if (!game.isOver()) {
            return Optional.empty();
        } else if (game.winner() == Blocks.DRAW) {
            return Optional.of("A draw");
        }
        return Optional.of(
                game.winner() == own
                        ? "You win!"
                        : setup.players().get(game.winner()).name() + " wins");
    }
}
