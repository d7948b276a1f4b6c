package dev.evenstep.cli.terminal;

import dev.evenstep.Controls;
import dev.evenstep.cli.terminal.FootballKeys.Action;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Team;
import dev.evenstep.presentation.text.FootballWording;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Football in a terminal: the pitch, with the score and clock above it and the teams below. */
final class FootballFrontend implements Frontend<Football> {
    private static final List<Action> ACTIONS = List.of(Action.values());
    private static final KeySet<Action> ALONE = KeySet.of(
            ACTIONS,
            List.of("up", "left", "down", "right", " ", "x"),
            "←↑↓→ run  Space charge, shoot  X pass, tackle",
            "Space shoot  X pass");
    private static final List<KeySet<Action>> SHARED = List.of(
            KeySet.of(
                    ACTIONS,
                    List.of("w", "a", "s", "d", " ", "c"),
                    "W A S D run  Space charge, shoot  C pass, tackle",
                    "WASD  Space shoot  C pass"),
            KeySet.of(
                    ACTIONS,
                    List.of("up", "left", "down", "right", "enter", "m"),
                    "←↑↓→ run  Enter charge, shoot  M pass, tackle",
                    "←↑↓→  Enter shoot  M pass"));

    private final List<KeySet<Action>> keySets;
    private final List<FootballKeys> keys = new ArrayList<>();

    FootballFrontend(int people) {
        keySets = people > 1 ? SHARED : List.of(ALONE);
        keySets.forEach(set -> keys.add(new FootballKeys()));
    }

    @Override
    public void draw(Canvas canvas, int rows, Football game, MatchPlayers matchPlayers, int tick) {
        Canvas pitch = new FootballPicture(game, matchPlayers, tick, canvas.width, rows - 2).draw();
        if (game.phase() == Football.Phase.GOAL) {
            drawGoal(pitch, game, matchPlayers);
        }
        int left = (canvas.width - pitch.width) / 2;
        int top = (rows - pitch.height) / 2;
        canvas.paste(left, top, pitch);
        canvas.paste(left, top - 1, scoreboard(game, matchPlayers, pitch.width));
        for (Team team : Team.values()) {
            drawTeam(canvas, left, top + pitch.height, pitch.width, game, team, matchPlayers);
        }
    }

    private static Canvas scoreboard(Football game, MatchPlayers matchPlayers, int columns) {
        var line = new Canvas(columns, 1);
        String red = " RED " + game.score(Team.RED) + " ";
        String clock = "  " + Wording.clock(game.ticksLeft() + Football.TICK_RATE - 1, Football.TICK_RATE) + "  ";
        boolean late = game.ticksLeft() <= 10 * Football.TICK_RATE || game.isExtraTime();
        int x = line.text((columns - clock.length()) / 2 - red.length(), 0, red, FootballPicture.style(Team.RED));
        x = line.text(x, 0, clock, late ? Palette.WARNING.bold() : Palette.TITLE);
        x = line.text(x, 0, " " + game.score(Team.BLUE) + " BLUE ", FootballPicture.style(Team.BLUE));
        if (game.isExtraTime() && game.leader().isEmpty()) {
            line.text(x + 2, 0, "Next goal wins", Palette.WARNING.bold());
        } else if (game.phase() == Football.Phase.KICK_OFF) {
            line.text(x + 2, 0, FootballWording.name(game.kickingOff()) + " kicks off", Palette.WARNING);
        }
        if (matchPlayers.own().size() == 1) {
            line.text(
                    1,
                    0,
                    Team.of(matchPlayers.own().get(0)) == Team.RED ? "You attack →" : "← You attack",
                    Palette.OWN);
        }
        return line;
    }

    private static void drawGoal(Canvas pitch, Football game, MatchPlayers matchPlayers) {
        Team team = game.kickingOff().other();
        String credit = Canvas.fit(
                new FootballWording(game, matchPlayers).credit(team, game.ball().toucher()), 36);
        String blank = " ".repeat(Math.max(20, Canvas.widthOf(credit) + 4));
        List<String> lines = List.of("", "G O A L !", credit, "");
        for (int i = 0; i < lines.size(); i++) {
            pitch.centred(pitch.height / 8 + i, blank, FootballPicture.style(team));
            pitch.centred(pitch.height / 8 + i, lines.get(i), FootballPicture.style(team));
        }
    }

    /** Lists a team under its own half. */
    private static void drawTeam(
            Canvas canvas, int left, int y, int columns, Football game, Team team, MatchPlayers matchPlayers) {
        int[] seats = IntStream.range(0, game.seats())
                .filter(seat -> Team.of(seat) == team && game.player(seat).isPlaying())
                .toArray();
        var line = new Canvas(columns / 2, 1);
        int x = 0;
        for (int seat : seats) {
            x = line.text(x, 0, ArenaPicture.badge(seat, matchPlayers), FootballPicture.style(seat, matchPlayers)) + 1;
            String name = Canvas.fit(matchPlayers.names().get(seat), line.width / seats.length - 4);
            x = line.text(x, 0, name, matchPlayers.own().contains(seat) ? Palette.OWN : Palette.PLAIN) + 1;
        }
        x = seats.length == 0 ? line.text(0, 0, FootballWording.name(team) + " has nobody here ", Palette.DIM) : x;
        canvas.paste(team == Team.RED ? left : left + columns - x, y, line);
    }

    @Override
    public void key(Key key) {
        long now = System.nanoTime();
        for (int person = 0; person < keys.size(); person++) {
            FootballKeys own = keys.get(person);
            keySets.get(person)
                    .action(key)
                    .ifPresentOrElse(action -> own.key(action, key.motion(), now), () -> own.interrupt(now));
        }
    }

    @Override
    public Controls<Football> controls() {
        return (game, input) -> keys.get(input.localSeat()).write(game, input, System.nanoTime());
    }

    @Override
    public void reset() {
        keys.replaceAll(old -> new FootballKeys());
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
    public Optional<String> result(Football game, MatchPlayers matchPlayers) {
        return new FootballWording(game, matchPlayers).result();
    }
}
