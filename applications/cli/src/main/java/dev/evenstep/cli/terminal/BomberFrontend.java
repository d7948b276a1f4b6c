package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.bomber.Player;
import dev.evenstep.games.bomber.PowerUp;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Bomber in a terminal: the arena, and beside it the round and the scores. */
final class BomberFrontend implements Frontend<Bomber> {
    private static final int PANEL_COLUMNS = 30;
    private static final int NARROW_PANEL_COLUMNS = 18;
    private static final List<Integer> ACTIONS =
            List.of(Bomber.UP, Bomber.LEFT, Bomber.DOWN, Bomber.RIGHT, Bomber.BOMB);
    private static final KeySet<Integer> ALONE =
            KeySet.of(ACTIONS, List.of("up", "left", "down", "right", " "), "←↑↓→ walk  Space bomb", "Space bomb");
    private static final List<KeySet<Integer>> SHARED = List.of(
            KeySet.of(ACTIONS, List.of("w", "a", "s", "d", " "), "W A S D walk  Space bomb", "P1 WASD, Space bomb"),
            KeySet.of(
                    ACTIONS,
                    List.of("up", "left", "down", "right", "enter"),
                    "←↑↓→ walk  Enter bomb",
                    "P2 ←↑↓→, Enter bomb"));

    private final List<KeySet<Integer>> keySets;
    private final List<BomberKeys> keys = new ArrayList<>();

    BomberFrontend(int people) {
        keySets = people > 1 ? SHARED : List.of(ALONE);
        keySets.forEach(set -> keys.add(new BomberKeys()));
    }

    @Override
    public void draw(Canvas canvas, int rows, Bomber game, MatchPlayers matchPlayers, int tick) {
        var picture = new ArenaPicture(game, matchPlayers, tick, canvas.width - NARROW_PANEL_COLUMNS - 2, rows);
        Canvas arena = picture.draw();
        int columns = Math.min(PANEL_COLUMNS, canvas.width - arena.width - 2);
        int left = (canvas.width - arena.width - 2 - columns) / 2;
        canvas.paste(left, (rows - arena.height) / 2, arena);
        var panel = new Canvas(columns, Math.min(rows, Math.max(arena.height, game.seats() + 9)));
        drawPanel(panel, game, matchPlayers);
        canvas.paste(left + arena.width + 2, (rows - panel.height) / 2, panel);
    }

    private static void drawPanel(Canvas panel, Bomber game, MatchPlayers matchPlayers) {
        int end = panel.text(0, 0, "Round " + game.round(), Palette.TITLE);
        panel.text(end, 0, "  first to " + Bomber.WINS_NEEDED, Palette.DIM);
        boolean calm = game.phase() == Bomber.Phase.PLAYING && game.ticksLeft() > 0;
        panel.text(
                0,
                1,
                Canvas.fit(state(game, matchPlayers), panel.width),
                calm ? Palette.PLAIN : Palette.WARNING.bold());
        int y = 3;
        for (int seat = 0; seat < game.seats(); seat++) {
            drawScore(panel, y++, game.player(seat), seat, matchPlayers);
        }
        y++;
        List<String> words = List.of("range", "bombs", "speed");
        List<PowerUp> kinds = List.of(PowerUp.RANGE, PowerUp.BOMB, PowerUp.SPEED);
        for (int i = 0; i < kinds.size(); i++) {
            PowerUp kind = kinds.get(i);
            String levels = matchPlayers.own().stream()
                    .map(seat -> level(game.player(seat), kind))
                    .collect(Collectors.joining(" │ "));
            panel.text(0, y + i, ArenaPicture.sign(kind), ArenaPicture.style(kind));
            panel.text(panel.text(3, y + i, words.get(i), Palette.DIM) + 1, y + i, levels, Palette.PLAIN);
        }
    }

    private static String level(Player player, PowerUp kind) {
        if (kind == PowerUp.SPEED) {
            double tilesPerSecond = (double) player.speed() * Bomber.TYPE.info().tickRate() / Player.UNITS;
            return String.format(Locale.ROOT, "%.1f", tilesPerSecond);
        }
        return Integer.toString(kind == PowerUp.RANGE ? player.range() : player.bombs());
    }

    private static void drawScore(Canvas panel, int y, Player player, int seat, MatchPlayers matchPlayers) {
        panel.text(
                0,
                y,
                ArenaPicture.badge(seat, matchPlayers),
                player.isAlive() ? ArenaPicture.style(seat, matchPlayers) : Palette.DIM);
        int end = panel.text(3, y, "●".repeat(player.wins()), Palette.WARNING);
        end = panel.text(end, y, "○".repeat(Bomber.WINS_NEEDED - player.wins()), Palette.DIM) + 1;
        String absent = matchPlayers.own().contains(seat) ? " next round" : " away";
        String note = player.isAlive() ? "" : player.isInRound() ? " out" : absent;
        String name = Canvas.fit(matchPlayers.names().get(seat), panel.width - end - note.length());
        end = panel.text(
                end,
                y,
                name,
                !player.isAlive() ? Palette.DIM : matchPlayers.own().contains(seat) ? Palette.OWN : Palette.PLAIN);
        panel.text(end, y, note, Palette.DIM);
    }

    private static String state(Bomber game, MatchPlayers matchPlayers) {
        int rate = Bomber.TYPE.info().tickRate();
        int rounded = game.ticksLeft() + rate - 1;
        return switch (game.phase()) {
            case WAITING -> "Waiting for players";
            case COUNTDOWN -> "Get ready… " + rounded / rate;
            case PLAYING ->
                game.ticksLeft() > 0 ? "Walls close in " + Wording.clock(rounded, rate) : "The walls are closing!";
            case RESULT, OVER ->
                game.roundWinner() == Bomber.DRAW ? "Nobody survived" : matchPlayers.victory(game.roundWinner());
        };
    }

    @Override
    public void key(Key key) {
        for (int person = 0; person < keys.size(); person++) {
            BomberKeys own = keys.get(person);
            keySets.get(person).action(key).ifPresent(action -> own.key(action, key.motion(), System.nanoTime()));
        }
    }

    @Override
    public Controls<Bomber> controls() {
        return (game, input) ->
                input.putByte(keys.get(input.localSeat()).read(game, input.seat(), input.delay(), System.nanoTime()));
    }

    @Override
    public void reset() {
        keys.replaceAll(old -> new BomberKeys());
    }

    @Override
    public List<String> help() {
        return KeySet.help(keySets);
    }

    @Override
    public String hint() {
        return KeySet.hint(keySets);
    }

    @Override
    public Optional<String> result(Bomber game, MatchPlayers matchPlayers) {
        return game.isOver() ? Optional.of(matchPlayers.victory(game.winner())) : Optional.empty();
    }
}
