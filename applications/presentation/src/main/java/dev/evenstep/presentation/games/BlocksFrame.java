package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.session.MatchPlayers;

/** What every part of one frame of blocks is drawn from. */
record BlocksFrame(Canvas canvas, Blocks game, MatchPlayers matchPlayers, RecentCues<GhostPiece> cues) {
    /** The seat of the first person at the screen, or {@link Royale#NOBODY}. */
    int viewer() {
        return matchPlayers.own().isEmpty() ? Royale.NOBODY : matchPlayers.own().get(0);
    }

    /** Shoots a cue's attack from one place to another, in an arc. */
    void missile(RecentCues.Cue<?> cue, Vector2 from, Vector2 to, long rows, Color colour) {
        float radius = 5 + Math.min(rows, 8);
        for (int i = 11; i >= 0; i--) {
            float done = Math.max(0, cue.progress() - 0.015f * i);
            Vector2 at = from.cpy().lerp(to, done).add(0, 240 * done * (1 - done));
            canvas.circle(
                    at.x, at.y, radius * (1 - i / 14f), i == 0 ? Palette.TEXT : Palette.fade(colour, 1 - i / 12f));
        }
    }
}
