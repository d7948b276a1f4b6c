package dev.evenstep.presentation.text;

import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Clear;
import dev.evenstep.games.blocks.Rule;
import dev.evenstep.games.blocks.Spin;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The words for a match of blocks, as one screen would put them. */
public record BlocksWording(Blocks game, MatchPlayers matchPlayers) {
    private static final List<String> CLEARS = List.of("", "SINGLE", "DOUBLE", "TRIPLE", "QUAD");

    /** A few short lines in praise of a clear. */
    public static List<String> callout(Clear clear) {
        return Stream.of(
                        clear.spin() == Spin.NONE ? "" : clear.spin() == Spin.MINI ? "MINI SPIN" : "T-SPIN",
                        CLEARS.get(clear.lines()),
                        clear.isBackToBack() ? "B2B ×" + clear.b2b() : "",
                        clear.combo() > 0 && clear.lines() > 0 ? "COMBO " + clear.combo() : "",
                        clear.allClear() ? "ALL CLEAR" : "")
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** Empty until the match is over. */
    public Optional<String> result() {
        if (game.isOver() && game.rule() == Rule.ROYALE) {
            return Optional.of(new RoyaleWording(game, matchPlayers).result());
        }
        return game.isOver() ? Optional.of(game.seats() == 1 ? soloResult() : duelResult()) : Optional.empty();
    }

    private String soloResult() {
        Board board = game.board(0);
        if (board.reachedGoal()) {
            return feat();
        }
        int left = board.linesLeft() + board.buriedRowsLeft();
        return game.rule().hasGoal() ? "Topped out with " + left + " to go" : "Final score: " + board.score();
    }

    private String duelResult() {
        if (game.winner() == Blocks.DRAW) {
            return "A draw";
        }
        return matchPlayers.victory(game.winner()) + (game.board(game.winner()).reachedGoal() ? " · " + feat() : "");
    }

    private String feat() {
        int rate = Blocks.TYPE.info().tickRate();
        int hundredths = game.ticks() % rate * 100 / rate;
        return (game.rule() == Rule.RACE ? Rule.RACE_LINES + " lines" : Rule.DIG_ROWS + " rows dug") + " in "
                + Wording.clock(game.ticks(), rate) + (hundredths < 10 ? ".0" : ".") + hundredths;
    }
}
