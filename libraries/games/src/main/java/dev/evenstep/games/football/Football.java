package dev.evenstep.games.football;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.InputWriter;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.dyn4j.geometry.Vector2;

/**
 * A match of three minutes between two {@link Team}s on a walled {@link Pitch}. A level match goes on until the next goal,
 * for at most a minute. See {@link #write} for a seat's input.
 *
 * <p>With views there is a part for each player, one for the score and clock, and two for the ball: one that a member
 * predicts with its own player, and one that it sees in the past with the others.
 */
public final class Football implements Viewable {
    public static final int TICK_RATE = 60;

    public static final GameType<Football> TYPE = GameType.builder("football", Football::new)
            .seats(2, 8)
            .tickRate(TICK_RATE)
            .modes(Mode.ELECTED, Mode.AUTHORITATIVE)
            .input(InputFormat.held(3))
            .bot(Bot::new)
            .build();

    /** Button: passes when it goes down. Without the ball it tackles. */
    public static final int PASS = 1;
    /** Button: charges a shot while it is held, and takes it when let go. Without the ball it tackles. */
    public static final int SHOOT = 2;

    /** Effect: the seat kicked the ball. The value is {@link #PASS} or {@link #SHOOT}. */
    public static final int KICK = 1;
    /** Effect: the seat took the ball from a rival. The value is the rival's seat. */
    public static final int TACKLE = 2;
    /** Effect, for no seat: the ball hit a wall or a player hard. The value is its speed in metres a second. */
    public static final int BOUNCE = 3;
    /** Effect: as {@link #BOUNCE}, for a post. */
    public static final int POST = 4;
    /**
     * Effect, on the tick that the score changes, for the seat that last had the ball. See {@link #goalTeam} and
     * {@link #goalNumber} for the value.
     */
    public static final int GOAL = 5;
    /** Effect, for no seat: play starts, or goes into extra time. The value is the ticks played. */
    public static final int WHISTLE = 6;
    /** Effect, for no seat: the match ended. The value is red's goals less blue's. */
    public static final int RESULT = 7;

    public static final int MATCH_TICKS = 180 * TICK_RATE;
    public static final int EXTRA_TICKS = 60 * TICK_RATE;

    static final double TICK_SECONDS = 1.0 / TICK_RATE;
    static final int KICK_OFF_TICKS = 60;
    static final int GOAL_TICKS = 120;

    /** Where a match stands. The clock runs only while {@link #PLAYING}. */
    public enum Phase {
        /** The teams stand still, lined up. */
        KICK_OFF,
        PLAYING,
        /** The pause after a goal, in which players may run about. */
        GOAL,
        OVER;

        private static final Phase[] ALL = values();
    }

    private final Player[] players;
    private final Ball ball;
    private final OpenPlay play;
    private final DrawnBall sight;
    private final int[] score = new int[2];
    private Phase phase = Phase.KICK_OFF;
    private int pauseTicks = KICK_OFF_TICKS;
    private int clock;
    private Team kickingOff;
    private int stepped;

    private Football(Setup setup) {
        players = new Player[TYPE.info().check(setup.rules()).seats()];
        Arrays.setAll(players, Player::new);
        ball = new Ball(players.length);
        play = new OpenPlay(players, ball);
        sight = new DrawnBall(players, ball);
        kickingOff = Team.of(new Dice(setup.seed()).nextInt(2));
        for (Player player : players) {
            player.attend(!setup.players().get(player.seat()).name().isEmpty(), false);
        }
        lineUp();
    }

    /**
     * Writes one tick's input.
     *
     * @param x with {@code y}, the way to run: at full speed if its length is 1 or more
     * @param buttons those of {@link #PASS} and {@link #SHOOT} that are held
     */
    public static void write(InputWriter input, double x, double y, int buttons) {
        double scale = Byte.MAX_VALUE / Math.max(1, Math.hypot(x, y));
        input.putByte((int) Math.round(x * scale));
        input.putByte((int) Math.round(y * scale));
        input.putByte(buttons);
    }

    /** The team that a {@link #GOAL} with this value counts for. */
    public static Team goalTeam(long value) {
        return Team.of((int) value);
    }

    /** Which goal of the match, from 1, a {@link #GOAL} with this value is. */
    public static int goalNumber(long value) {
        return (int) (value / 2);
    }

    public int seats() {
        return players.length;
    }

    public Player player(int seat) {
        return players[seat];
    }

    /** The ball to draw. Ask again in each frame. */
    public Ball ball() {
        return sight.ball();
    }

    public Phase phase() {
        return phase;
    }

    public int score(Team team) {
        return score[team.index()];
    }

    /** The ticks left of normal time, or of extra time once that has begun. */
    public int ticksLeft() {
        return MATCH_TICKS + (isExtraTime() ? EXTRA_TICKS : 0) - clock;
    }

    public boolean isExtraTime() {
        return clock > MATCH_TICKS;
    }

    /** The team that takes this kick-off or, after a goal, the next: the one that let the goal in. */
    public Team kickingOff() {
        return kickingOff;
    }

    /** The team that is ahead, which has won if the match is over. */
    public Optional<Team> leader() {
        return score[0] == score[1] ? Optional.empty() : Optional.of(score[0] > score[1] ? Team.RED : Team.BLUE);
    }

    /** The true ball or, in a player's copy, the predicted one. */
    Ball presentBall() {
        return ball;
    }

    double lagSeconds(int tick) {
        return sight.lagSeconds(tick);
    }

    @Override
    public void step(Tick tick) {
        stepped = tick.number() + 1;
        attend(tick);
        switch (phase) {
            case KICK_OFF -> {
                lineUp();
                if (--pauseTicks <= 0) {
                    phase = Phase.PLAYING;
                    tick.emit(WHISTLE, clock);
                }
            }
            case PLAYING -> playOn(tick);
            case GOAL -> celebrate(tick);
            // The authority that ended the match may have been lost before the room heard of it.
            case OVER -> tick.finish();
        }
    }

    private void attend(Tick tick) {
        int redsOver = 0;
        for (Player player : players) {
            redsOver += tick.present(player.seat()) ? player.team().forward() : 0;
        }
        for (Player player : players) {
            boolean present = tick.present(player.seat());
            if (present && !player.isPlaying()) {
                player.lineUp(Pitch.place(player.team(), player.seat() / 2));
            }
            player.attend(present, redsOver * player.team().forward() < 0);
        }
    }

    private void lineUp() {
        ball.centre();
        int[] ranks = new int[2];
        for (Player player : players) {
            if (player.isPlaying()) {
                Team team = player.team();
                int rank = ranks[team.index()]++;
                boolean kicks = rank == 0 && team == kickingOff;
                player.lineUp(kicks ? new Vector2(-team.forward(), 0) : Pitch.place(team, rank));
            }
        }
    }

    private void playOn(Tick tick) {
        play.step(tick, true);
        clock++;
        if (Math.abs(ball.position.x) > Pitch.HALF_LENGTH + Ball.RADIUS) {
            Team team = ball.position.x > 0 ? Team.RED : Team.BLUE;
            score[team.index()]++;
            tick.emit(GOAL, ball.toucher(), 2L * (score[0] + score[1]) + team.index());
            ball.release();
            kickingOff = team.other();
            phase = Phase.GOAL;
            pauseTicks = GOAL_TICKS;
        } else if (isDecided()) {
            end(tick);
        } else if (clock == MATCH_TICKS) {
            tick.emit(WHISTLE, clock);
        }
    }

    private void celebrate(Tick tick) {
        play.step(tick, false);
        if (--pauseTicks > 0) {
            return;
        }
        if (isDecided()) {
            end(tick);
        } else {
            phase = Phase.KICK_OFF;
            pauseTicks = KICK_OFF_TICKS;
            lineUp();
        }
    }

    private boolean isDecided() {
        return clock >= MATCH_TICKS + (leader().isPresent() ? 0 : EXTRA_TICKS);
    }

    private void end(Tick tick) {
        phase = Phase.OVER;
        tick.emit(RESULT, score[0] - score[1]);
        tick.finish();
    }

    @Override
    public void fields(Fields f) {
        f.objects("players", players);
        f.object("ball", ball);
        stepped = f.int32("stepped", stepped);
        progress(f);
    }

    private void progress(Fields f) {
        f.ints("score", score);
        phase = f.choice("phase", phase, Phase.ALL);
        pauseTicks = f.int32("pauseTicks", pauseTicks);
        clock = f.int32("clock", clock);
        kickingOff = f.choice("kickingOff", kickingOff, Team.ALL);
    }

    @Override
    public int parts() {
        return players.length + 3;
    }

    @Override
    public void part(int part, View view) {
        switch (part - players.length) {
            case 0 -> progress(view);
            case 1 -> ball.view(view);
            case 2 -> sight.view(view, stepped);
            default -> players[part].view(view);
        }
    }

    @Override
    public int priority(int part, int seat) {
        return switch (part - players.length) {
            case 0 -> seat == SPECTATOR ? 2 : PREDICTED;
            case 1 -> seat == SPECTATOR ? HIDDEN : PREDICTED;
            case 2 -> 4;
            default -> part == seat ? PREDICTED : 2;
        };
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        List<Player> own = seats.stream().map(this::player).toList();
        if (phase == Phase.PLAYING || phase == Phase.GOAL) {
            play.predict(tick, phase == Phase.PLAYING, own, sight.lagSeconds(tick.number()));
        } else if (phase == Phase.KICK_OFF && --pauseTicks <= 0) {
            phase = Phase.PLAYING;
        }
        sight.predicted(tick.number(), own);
        if (phase == Phase.KICK_OFF) {
            own.forEach(Disc::settle);
            ball().settle();
        }
    }
}
