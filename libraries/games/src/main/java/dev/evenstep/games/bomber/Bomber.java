package dev.evenstep.games.bomber;

import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.HiddenDice;
import dev.evenstep.InputFormat;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.util.Arrays;
import java.util.List;

/**
 * A match of rounds in an {@link Arena}, which the first {@link Player} to win three of them takes. A seat's input is
 * one byte of held keys. An effect that gives a place gives it as {@code y * arena().size() + x}.
 *
 * <p>With views there is a part for each player and one for the arena. A member predicts its own player and the arena, so it sees flames when they will burn it, and rivals a little in the past. What a block hides is not sent.
 */
public final class Bomber implements Viewable {
    public static final GameType<Bomber> TYPE = GameType.builder("bomber", Bomber::new)
            .version(2)
            .seats(2, 25)
            .modes(Mode.ROLLBACK, Mode.LOCKSTEP, Mode.AUTHORITATIVE)
            .input(InputFormat.held(1))
            .bot(Bot::new)
            .build();

    /** Key: towards row 0. */
    public static final int UP = 1;
    /** Key: away from row 0. */
    public static final int DOWN = 2;
    /** Key: towards column 0. */
    public static final int LEFT = 4;
    /** Key: away from column 0. */
    public static final int RIGHT = 8;
    /** Key: lays one bomb each time that it goes down. */
    public static final int BOMB = 16;

    /** Effect: the seat laid a bomb. The value is its place. */
    public static final int BOMB_LAID = 1;
    /** Effect, for no seat: a bomb went off. The value is its place. */
    public static final int EXPLOSION = 2;
    /** Effect: the seat collected a power-up. The value is its index in {@link PowerUp#values}. */
    public static final int POWER_UP = 3;
    /** Effect: the seat died. The value has bit n set if a bomb of seat n made the flame, and is 0 for a wall. */
    public static final int DEATH = 4;
    /** Effect, for no seat: a round ended. The value is the winning seat, or {@link #DRAW}. */
    public static final int ROUND_RESULT = 5;
    /** Effect, for no seat: the match ended. The value is the winning seat. */
    public static final int MATCH_RESULT = 6;

    /** The {@link #roundWinner} when nobody survived. */
    public static final int DRAW = -1;
    /** The winner of a round or match that is not over. */
    public static final int UNDECIDED = -2;

    public static final int WINS_NEEDED = 3;

    static final int PAUSE_TICKS = 120;

    // Rivals this near are sent more often than the rest.
    private static final int NEAR_TILES = 8;

    /** Where a match stands. Nothing moves except while {@link #PLAYING}. */
    public enum Phase {
        /** The next round is laid out, and fewer than two seats are present. */
        WAITING,
        /** The pause before a round. The seats that are present on its last tick play. */
        COUNTDOWN,
        PLAYING,
        /** The pause after a round. */
        RESULT,
        OVER;

        private static final Phase[] ALL = values();
    }

    private final Arena arena;
    private final Player[] players;
    private final ArenaGenerator layout;
    private final Round play;
    private final HiddenDice dice;
    private Phase phase = Phase.WAITING;
    private int pauseTicks;
    private int round;
    private int roundWinner;

    private Bomber(Setup setup) {
        this(TYPE.info().check(setup.rules()).seats(), setup.seed());
    }

    Bomber(int seats, long seed) {
        arena = new Arena(seats);
        players = new Player[seats];
        Arrays.setAll(players, Player::new);
        layout = new ArenaGenerator(arena.size(), seats);
        play = new Round(arena, players);
        dice = new HiddenDice(seed, 0);
        prepareRound();
    }

    public Arena arena() {
        return arena;
    }

    public int seats() {
        return players.length;
    }

    public Player player(int seat) {
        return players[seat];
    }

    /** Counts from 1, drawn rounds included. */
    public int round() {
        return round;
    }

    public Phase phase() {
        return phase;
    }

    /** The ticks left of a pause or, while playing, until the walls start to close in. Otherwise 0. */
    public int ticksLeft() {
        return phase == Phase.PLAYING ? Math.max(0, ClosingWalls.START_TICK - arena.clock()) : pauseTicks;
    }

    /** A seat or {@link #DRAW} once this round has ended, and {@link #UNDECIDED} before. */
    public int roundWinner() {
        return roundWinner;
    }

    public boolean isOver() {
        return phase == Phase.OVER;
    }

    /** A seat, or {@link #UNDECIDED}. */
    public int winner() {
        return isOver() ? roundWinner : UNDECIDED;
    }

    @Override
    public void step(Tick tick) {
        switch (phase) {
            case WAITING, COUNTDOWN -> countDown(tick);
            case PLAYING -> playRound(tick);
            case RESULT -> {
                if (--pauseTicks == 0) {
                    prepareRound();
                }
            }
            case OVER -> {}
        }
    }

    private void prepareRound() {
        round++;
        roundWinner = UNDECIDED;
        phase = Phase.WAITING;
        layout.deal(arena, players, dice);
    }

    private void countDown(Tick tick) {
        int present = 0;
        for (int seat = 0; seat < players.length; seat++) {
            players[seat].enter(tick.present(seat));
            present += tick.present(seat) ? 1 : 0;
        }
        if (present < 2) {
            phase = Phase.WAITING;
            pauseTicks = 0;
        } else {
            pauseTicks = (phase == Phase.WAITING ? PAUSE_TICKS : pauseTicks) - 1;
            phase = pauseTicks == 0 ? Phase.PLAYING : Phase.COUNTDOWN;
        }
    }

    private void playRound(Tick tick) {
        roundWinner = play.step(tick);
        if (roundWinner == UNDECIDED) {
            return;
        }
        tick.emit(ROUND_RESULT, roundWinner);
        if (roundWinner != DRAW && players[roundWinner].win() == WINS_NEEDED) {
            phase = Phase.OVER;
            tick.emit(MATCH_RESULT, roundWinner);
            tick.finish();
        } else {
            phase = Phase.RESULT;
            pauseTicks = PAUSE_TICKS;
        }
    }

    @Override
    public void fields(Fields f) {
        f.object("arena", arena);
        f.objects("players", players);
        f.object("dice", dice);
        progress(f);
    }

    private void progress(Fields f) {
        phase = f.choice("phase", phase, Phase.ALL);
        pauseTicks = f.int32("pauseTicks", pauseTicks);
        round = f.int32("round", round);
        roundWinner = f.int32("roundWinner", roundWinner);
    }

    @Override
    public int parts() {
        return players.length + 1;
    }

    @Override
    public void part(int part, View view) {
        if (part < players.length) {
            players[part].view(view);
        } else {
            progress(view);
            arena.view(view);
        }
    }

    @Override
    public int priority(int part, int seat) {
        if (seat == SPECTATOR) {
            return 1;
        } else if (part == seat || part == players.length) {
            return PREDICTED;
        }
        int apart = Math.abs(players[part].column() - players[seat].column())
                + Math.abs(players[part].row() - players[seat].row());
        return apart <= NEAR_TILES ? 4 : 1;
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        if (phase == Phase.PLAYING) {
            play.predict(tick, seats);
        } else if (phase == Phase.COUNTDOWN && --pauseTicks == 0) {
            phase = Phase.PLAYING;
        }
    }
}
