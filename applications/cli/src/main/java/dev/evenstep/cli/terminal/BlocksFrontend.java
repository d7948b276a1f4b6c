package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Action;
import dev.evenstep.games.blocks.AutoRepeat;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Clear;
import dev.evenstep.games.blocks.Rule;
import dev.evenstep.presentation.text.BlocksWording;
import dev.evenstep.presentation.text.RoyaleWording;
import dev.evenstep.session.MatchPlayers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Blocks in a terminal: the boards side by side, one's own on the left, or else a {@link RoyalePanel}. */
final class BlocksFrontend implements Frontend<Blocks> {
    private static final int CALLOUT_TICKS = 90;

    private static final List<Action> ACTIONS = List.of(
            Action.LEFT,
            Action.RIGHT,
            Action.SOFT_DROP,
            Action.HARD_DROP,
            Action.CW,
            Action.CCW,
            Action.HOLD,
            Action.CW);
    private static final KeySet<Action> ALONE = KeySet.of(
            ACTIONS,
            List.of("left", "right", "down", " ", "up", "z", "c", "x"),
            "←→ move  ↓ soft drop  Space drop  ↑/X, Z turn  C hold",
            "Space drop  Z/X turn  C hold");
    private static final List<KeySet<Action>> SHARED = List.of(
            KeySet.of(
                    ACTIONS,
                    List.of("a", "d", "s", " ", "w", "e", "c"),
                    "A D move  S soft drop  Space drop  W, E turn  C hold",
                    "WASD  Space drop  C hold"),
            KeySet.of(
                    ACTIONS,
                    List.of("left", "right", "down", "enter", "up", ".", "m"),
                    "← → move  ↓ soft drop  Enter drop  ↑, . turn  M hold",
                    "←↑↓→  Enter drop  M hold"));

    private final List<KeySet<Action>> keySets;
    private final List<AutoRepeat> keys;
    private final Map<Integer, Effect> latestClears = new HashMap<>();
    private final RoyalePanel royale = new RoyalePanel();

    BlocksFrontend(int people) {
        keySets = people > 1 ? SHARED : List.of(ALONE);
        keys = keySets.stream().map(set -> new AutoRepeat()).toList();
    }

    @Override
    public void draw(Canvas canvas, int rows, Blocks game, MatchPlayers matchPlayers, int tick) {
        int leastColumns =
                game.rule() == Rule.ROYALE ? RoyalePanel.LEAST_COLUMNS : game.seats() * BoardPicture.SMALL_COLUMNS;
        if (rows < BoardPicture.SMALL_ROWS || canvas.width < leastColumns) {
            canvas.text(
                    0,
                    0,
                    "Enlarge the terminal to " + leastColumns + "×" + (BoardPicture.SMALL_ROWS + 1),
                    Palette.WARNING);
            return;
        } else if (game.rule() == Rule.ROYALE) {
            royale.draw(canvas, rows, game, matchPlayers, seat -> callout(seat, tick));
            return;
        }
        boolean large = rows >= BoardPicture.ROWS && canvas.width >= game.seats() * BoardPicture.LARGE_COLUMNS - 1;
        int columns = Math.min(
                canvas.width / game.seats(), large ? BoardPicture.LARGE_COLUMNS + 4 : BoardPicture.SMALL_COLUMNS + 4);
        int top = Math.max(0, (rows - (large ? BoardPicture.ROWS : BoardPicture.SMALL_ROWS)) / 2);
        int left = (canvas.width - game.seats() * columns) / 2
                + Math.max(0, columns - (large ? BoardPicture.LARGE_COLUMNS : BoardPicture.SMALL_COLUMNS)) / 2;
        for (int place = 0; place < game.seats(); place++) {
            int seat = (place
                            + (matchPlayers.own().isEmpty()
                                    ? 0
                                    : matchPlayers.own().get(0)))
                    % game.seats();
            new BoardPicture(canvas, game, seat, left + place * columns, top, large)
                    .draw(matchPlayers.names().get(seat), matchPlayers.own().contains(seat), callout(seat, tick));
        }
    }

    private List<String> callout(int seat, int tick) {
        Effect effect = latestClears.get(seat);
        if (effect == null || tick - effect.tick() > CALLOUT_TICKS) {
            return List.of();
        }
        return BlocksWording.callout(Clear.unpack(effect.value()));
    }

    @Override
    public void cue(Effect effect) {
        if (effect.kind() == Blocks.CLEAR) {
            latestClears.put(effect.seat(), effect);
        }
        royale.scoreboard.cue(effect);
    }

    @Override
    public void retracted(Effect effect) {
        latestClears.remove(effect.seat(), effect);
    }

    @Override
    public void key(Key key) {
        if (keys.size() == 1) {
            royale.keys.key(key);
        }
        for (int person = 0; person < keys.size(); person++) {
            AutoRepeat own = keys.get(person);
            keySets.get(person).action(key).ifPresent(action -> {
                switch (key.motion()) {
                    case TAP -> own.tap(action);
                    case PRESS -> own.press(action, System.nanoTime());
                    case RELEASE -> own.release(action, System.nanoTime());
                    case REPEAT -> {}
                }
            });
        }
    }

    @Override
    public Controls<Blocks> controls() {
        return (game, input) -> {
            if (game.rule() == Rule.ROYALE) {
                royale.keys.write(game.royale(), input);
            }
            keys.get(input.localSeat()).drain(input, System.nanoTime());
        };
    }

    @Override
    public void reset() {
        keys.forEach(AutoRepeat::reset);
        latestClears.clear();
        royale.keys.reset();
        royale.scoreboard.reset();
    }

    @Override
    public List<String> help() {
        return KeySet.help(keySets);
    }

    @Override
    public List<String> ruleHelp(String rule) {
        return rule.equals(Text.slug(Rule.ROYALE)) ? List.of(AimKeys.HELP) : List.of();
    }

    @Override
    public boolean isOut(Blocks game, MatchPlayers matchPlayers) {
        return game.rule() == Rule.ROYALE
                && matchPlayers.own().stream()
                        .noneMatch(seat -> game.royale().contender(seat).isPlaying());
    }

    @Override
    public List<String> ranking(Blocks game, MatchPlayers matchPlayers, int rows) {
        return game.rule() == Rule.ROYALE && game.isOver()
                ? Scoreboard.ranking(new RoyaleWording(game, matchPlayers), rows)
                : List.of();
    }

    @Override
    public String hint() {
        return KeySet.hint(keySets);
    }

    @Override
    public Optional<String> result(Blocks game, MatchPlayers matchPlayers) {
        return new BlocksWording(game, matchPlayers).result();
    }
}
