package dev.evenstep.cli.terminal;

import dev.evenstep.games.football.Ball;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Pitch;
import dev.evenstep.games.football.Player;
import dev.evenstep.games.football.Team;
import dev.evenstep.session.MatchPlayers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.AttributedStyle;

/** Draws football's whole pitch as large as fits, in square dots that are a character wide and half a character high. */
final class FootballPicture {
    private static final int BLACK = 16;
    private static final int WHITE = 231;
    private static final int YELLOW = 226;
    private static final int GRASS = 22;
    private static final int LINE = 65;
    private static final int GOAL_LINE = 250;
    private static final int WALL = 240;
    private static final int OUTSIDE = 234;
    private static final String ARROWS = "→↘↓↙←↖↑↗";
    private static final double LARGE_FROM_SCALE = 3;
    private static final double AIM_METRES = 7;

    private final Football game;
    private final MatchPlayers matchPlayers;
    private final int tick;
    private final Canvas canvas;
    /** Dots to the metre. */
    private final double scale;

    FootballPicture(Football game, MatchPlayers matchPlayers, int tick, int columns, int rows) {
        this.game = game;
        this.matchPlayers = matchPlayers;
        this.tick = tick;
        double length = 2 * (Pitch.HALF_LENGTH + Pitch.GOAL_DEPTH);
        // The wall is one dot thick, and the pitch a whole number of rows.
        int inner = Math.max(1, Math.min(rows - 1, (int) ((columns - 2) / length * Pitch.HALF_WIDTH)));
        scale = inner / Pitch.HALF_WIDTH;
        canvas = new Canvas(2 * (int) Math.round(length * scale / 2) + 2, inner + 1);
    }

    static AttributedStyle style(Team team) {
        return ink(WHITE, team == Team.RED ? 160 : 26).bold();
    }

    /** One's own figures are in a lighter shade of the team's colour. */
    static AttributedStyle style(int seat, MatchPlayers matchPlayers) {
        return matchPlayers.own().contains(seat)
                ? ink(BLACK, Team.of(seat) == Team.RED ? 210 : 117).bold()
                : style(Team.of(seat));
    }

    private static AttributedStyle ink(int foreground, int background) {
        return Palette.PLAIN.foreground(foreground).background(background);
    }

    Canvas draw() {
        for (int row = 0; row < canvas.height; row++) {
            for (int column = 0; column < canvas.width; column++) {
                int upper = ground(column, 2 * row);
                int lower = ground(column, 2 * row + 1);
                canvas.text(column, row, upper == lower ? " " : "▀", ink(upper, lower));
            }
        }
        IntStream.range(0, game.seats()).mapToObj(game::player).forEach(this::drawAim);
        // One's own figure comes last, so that no other hides it.
        Stream.concat(IntStream.range(0, game.seats()).boxed(), matchPlayers.own().stream())
                .map(game::player)
                .filter(Player::isPlaying)
                .forEach(this::drawPlayer);
        drawBall();
        return canvas;
    }

    private int ground(int column, int dotRow) {
        double x = (column + 0.5 - canvas.width / 2.0) / scale;
        double y = (dotRow + 0.5 - canvas.height) / scale;
        double dot = 1 / scale;
        if (!Pitch.contains(x, y)) {
            return Pitch.contains(x - Math.copySign(dot, x), y - Math.copySign(dot, y)) ? WALL : OUTSIDE;
        } else if (Math.abs(x) > Pitch.HALF_LENGTH) {
            // A net has the colour of the team that defends it.
            return Math.abs(x) < Pitch.HALF_LENGTH + dot ? GOAL_LINE : x < 0 ? 88 : 18;
        }
        boolean halfway = x > 0 && x < dot;
        boolean circle = Math.abs(Math.hypot(x - dot / 2, y) - Pitch.CIRCLE_RADIUS) < dot / 2;
        boolean area = Math.abs(Math.hypot(Pitch.HALF_LENGTH - Math.abs(x), y) - 2 * Pitch.HALF_GOAL) < dot / 2;
        return halfway || circle || area ? LINE : GRASS;
    }

    private int column(double x, int width) {
        return (int) Math.round(x * scale + (canvas.width - width) / 2.0);
    }

    private int row(double y, int height) {
        return (int) Math.round((y * scale + canvas.height - height) / 2);
    }

    private void drawAim(Player player) {
        for (double metres = 2; metres < 2 + AIM_METRES * player.charge(); metres++) {
            double x = player.x() + metres * Math.cos(player.facing());
            double y = player.y() + metres * Math.sin(player.facing());
            if (Pitch.contains(x, y)) {
                mark(x, y, "•", YELLOW);
            }
        }
    }

    private void drawPlayer(Player player) {
        AttributedStyle style = style(player.seat(), matchPlayers);
        boolean own = matchPlayers.own().contains(player.seat());
        if (player.isStumbling()) {
            style = own ? style.foreground(244) : style.background(player.team() == Team.RED ? 95 : 60);
        } else if (player.isTackling() || (own && game.phase() == Football.Phase.KICK_OFF && tick / 12 % 2 == 0)) {
            style = style.background(YELLOW).foreground(BLACK);
        }
        char arrow = ARROWS.charAt(Math.floorMod(Math.round(player.facing() * 4 / Math.PI), ARROWS.length()));
        String badge = ArenaPicture.badge(player.seat(), matchPlayers);
        if (scale < LARGE_FROM_SCALE) {
            canvas.text(column(player.x(), 2), row(player.y(), 1), badge, style);
        } else {
            canvas.text(column(player.x(), 4), row(player.y(), 2), " " + badge + " ", style);
            canvas.text(column(player.x(), 4), row(player.y(), 2) + 1, " " + arrow + arrow + " ", style);
        }
    }

    private void drawBall() {
        Ball ball = game.ball();
        if (scale < LARGE_FROM_SCALE) {
            mark(ball.x(), ball.y(), "●", WHITE);
        } else {
            canvas.text(column(ball.x(), 2), row(ball.y(), 1), "██", ink(WHITE, WHITE));
        }
    }

    private void mark(double x, double y, String sign, int colour) {
        int column = column(x, 1);
        int row = row(y, 1);
        int under = ground(column, 2 * row + (y < 0 ? 1 : 0));
        canvas.text(
                column,
                row,
                sign,
                ink(colour, under == GOAL_LINE ? GRASS : under).bold());
    }
}
