package dev.evenstep.presentation.games;

import com.badlogic.gdx.utils.Align;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Clear;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Piece;
import dev.evenstep.games.blocks.Rule;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.presentation.text.BlocksWording;
import dev.evenstep.session.Wording;

/** Draws what stands on both sides of a {@link PlayfieldPicture}: the hold, the previews and the figures. */
final class Sidebars {
    /** In cells, with the well between them. */
    static final float WIDTH = 19.4f;

    private static final float PANEL_CELLS = 3.7f;
    private static final int TICK_RATE = Blocks.TYPE.info().tickRate();

    private final Canvas canvas;
    private final Blocks game;
    private final RecentCues<GhostPiece> cues;
    private final Board board;
    private final PlayfieldPicture well;
    private final float cell;
    private final float left;
    private final float right;

    Sidebars(BlocksFrame frame, PlayfieldPicture well) {
        this.well = well;
        canvas = frame.canvas();
        game = frame.game();
        cues = frame.cues();
        board = game.board(well.seat);
        cell = well.cell;
        left = well.centre().x - 7.65f * cell;
        right = well.centre().x + 7.5f * cell;
    }

    void draw() {
        float size = canvas.snap(0.72f * cell);
        panel("HOLD", left, 3.7f);
        Piece held = board.held();
        if (held != null) {
            CellSprites.piece(
                    canvas,
                    held,
                    left,
                    y(17.7f),
                    size,
                    board.canHold() ? CellSprites.colour(held.tile()) : Palette.LINE);
        }
        panel("NEXT", right, 12.5f);
        for (int i = 0; i < Board.PREVIEWS; i++) {
            Piece next = board.next(i);
            if (next == null) {
                canvas.circle(right, y(17.7f - 2.2f * i), cell / 7, Palette.LINE);
            } else {
                CellSprites.piece(canvas, next, right, y(17.7f - 2.2f * i), size, CellSprites.colour(next.tile()));
            }
        }
        figure("LEVEL", board.level(), right, 3);
        figure("TIME", Wording.clock(game.ticks(), TICK_RATE), right, 0.5f);
        figure("LINES", board.lines(), left, 3);
        figure("SCORE", board.score(), left, 0.5f);
        switch (game.rule()) {
            case RACE -> goal("TO GO", board.linesLeft(), (float) board.linesLeft() / Rule.RACE_LINES);
            case DIG -> goal("BURIED", board.buriedRowsLeft(), (float) board.buriedRowsLeft() / Rule.DIG_ROWS);
            case SWITCH -> goal("SWITCH", secondsToSwitch(game), (float) game.ticksUntilSwitch() / Rule.SWITCH_TICKS);
            case GARBAGE -> figure("SENT", board.garbage().sent(), left, 5.5f);
            case ROYALE -> spoils(game.royale().contender(well.seat));
            case MARATHON -> {}
        }
        cues.latest(Blocks.CLEAR, well.seat, 1.6f).ifPresent(this::callout);
    }

    static int secondsToSwitch(Blocks game) {
        return (game.ticksUntilSwitch() + TICK_RATE - 1) / TICK_RATE;
    }

    private float y(float row) {
        return well.bounds.y + row * cell;
    }

    private void panel(String title, float x, float rows) {
        canvas.box(
                x - PANEL_CELLS * cell / 2, y(20.1f - rows), PANEL_CELLS * cell, rows * cell, cell / 3, Palette.PANEL);
        label(title, x, 19.4f);
    }

    private void label(String text, float x, float row) {
        canvas.text(text, x, y(row), 0.48f * cell, Palette.DIM, Align.center);
    }

    private void figure(String title, Object value, float x, float row) {
        String text = value.toString();
        label(title, x, row + 0.95f);
        canvas.text(text, x, y(row), (text.length() > 6 ? 0.7f : 0.9f) * cell, Palette.TEXT, Align.center);
    }

    /** The figure that matters most under the rule, with a bar for the share that is left. */
    private void goal(String title, int value, float share) {
        canvas.box(left - PANEL_CELLS * cell / 2, y(11.9f), PANEL_CELLS * cell, 4.1f * cell, cell / 3, Palette.PANEL);
        label(title, left, 15.2f);
        canvas.text(Integer.toString(value), left, y(13.9f), 1.6f * cell, Palette.ACCENT, Align.center);
        canvas.rect(left - 1.4f * cell, y(12.4f), 2.8f * cell, cell / 5, Palette.LINE);
        canvas.rect(left - 1.4f * cell, y(12.4f), 2.8f * cell * share, cell / 5, Palette.ACCENT);
    }

    /** It stays beside the well, so that it never hides the stack. */
    private void callout(RecentCues.Cue<GhostPiece> cue) {
        Clear clear = Clear.unpack(cue.effect().value());
        float row = 11 - 0.6f * cue.strength();
        for (String line : BlocksWording.callout(clear)) {
            SharedIcons.pill(
                    canvas,
                    line,
                    left,
                    y(row),
                    0.58f * cell,
                    Palette.fade(CellSprites.colour(clear), cue.opacity()),
                    Palette.fade(Palette.WELL, cue.opacity()));
            row -= 1.02f;
        }
    }

    private void spoils(Contender contender) {
        label("BADGES", left, 15.2f);
        for (int i = 0; i < Contender.MAX_BADGES; i++) {
            SharedIcons.diamond(
                    canvas,
                    left + (i - 1.5f) * 0.85f * cell,
                    y(14.2f),
                    0.38f * cell,
                    i < contender.badges() ? Palette.YELLOW : Palette.RAISED);
        }
        label("+" + contender.bonusPercent() + "% attack", left, 13.3f);
        canvas.text(contender.knockouts() + " KO", left, y(12.3f), 0.72f * cell, Palette.TEXT, Align.center);
    }
}
