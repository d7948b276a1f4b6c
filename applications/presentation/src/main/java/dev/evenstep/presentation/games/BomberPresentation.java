package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Scene;
import dev.evenstep.Smoothing;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.bomber.Player;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.LocalPlayerInput;
import dev.evenstep.presentation.sound.Sound;
import dev.evenstep.presentation.sound.Sounds;
import dev.evenstep.presentation.sound.Sounds.Voice;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.Optional;

/** Bomber: the arena between two panels or, on a small screen, under a strip of scores. */
final class BomberPresentation implements Presentation<Bomber> {
    private static final float LONGEST_STEP_TILES = 0.15f;
    private static final float PANEL_WIDTH = 250;
    private static final float MARGIN = 16;
    private static final float RIVAL_GAIN = 0.35f;

    private final Kit kit;
    private final List<TapLatch> keys;
    private final RecentCues<Vector2> cues = new RecentCues<>();
    private final Smoothing<Bomber> figures = new Smoothing<>(LONGEST_STEP_TILES, BomberPresentation::mark);
    private List<Integer> own = List.of();
    private int seats;

    BomberPresentation(Kit kit) {
        this.kit = kit;
        keys = kit.people().stream().map(TapLatch::new).toList();
    }

    @Override
    public Controls<Bomber> controls(int person) {
        TapLatch latch = keys.get(person);
        return (game, input) -> input.putByte(latch.take(Action.UP, Bomber.UP)
                | latch.take(Action.DOWN, Bomber.DOWN)
                | latch.take(Action.LEFT, Bomber.LEFT)
                | latch.take(Action.RIGHT, Bomber.RIGHT)
                | latch.take(Action.PRIMARY, Bomber.BOMB));
    }

    @Override
    public void draw(Canvas canvas, Rectangle area, Scene<Bomber> scene, MatchPlayers matchPlayers, float seconds) {
        Bomber game = scene.game();
        own = matchPlayers.own();
        seats = game.seats();
        figures.update(scene);
        boolean roomy = area.width >= 4 * PANEL_WIDTH;
        float side = roomy
                ? Math.min(area.height, area.width - 2 * (PANEL_WIDTH + MARGIN)) - 2 * MARGIN
                : Math.min(area.height - BomberPanels.STRIP_HEIGHT, area.width) - MARGIN / 2;
        Vector2 centre = area.getCenter(new Vector2()).sub(0, roomy ? 0 : BomberPanels.STRIP_HEIGHT / 2);
        var square = new Rectangle(0, 0, side, side).setCenter(centre);
        var panels = new BomberPanels(canvas, game, matchPlayers);
        if (roomy) {
            panels.drawStatus(new Rectangle(square.x - MARGIN - PANEL_WIDTH, square.y, PANEL_WIDTH, side));
            panels.drawScores(new Rectangle(square.x + side + MARGIN, square.y, PANEL_WIDTH, side));
        } else {
            panels.drawStrip(new Rectangle(square.x, square.y + side, side, BomberPanels.STRIP_HEIGHT));
        }
        new ArenaPicture(canvas, square, scene, matchPlayers, cues).draw(figures);
        if (game.phase() == Bomber.Phase.RESULT) {
            boolean drawn = game.roundWinner() == Bomber.DRAW;
            float size = Math.min(40, side / 12);
            String title = drawn
                    ? "Nobody survived"
                    : canvas.fit(matchPlayers.victory(game.roundWinner()), size, side - 2 * size);
            SharedIcons.banner(
                    canvas,
                    title,
                    "Round " + game.round(),
                    centre.x,
                    centre.y,
                    size,
                    drawn ? Palette.DIM : Palette.seat(game.roundWinner()));
        }
        cues.advance(seconds);
    }

    private static void mark(Bomber game, Smoothing.Marks marks) {
        for (int seat = 0; seat < game.seats(); seat++) {
            Player player = game.player(seat);
            marks.mark(seat, (double) player.x() / Player.UNITS, (double) player.y() / Player.UNITS);
        }
    }

    @Override
    public void cue(Effect effect) {
        if (effect.seat() < seats) {
            cues.add(effect, DrawnPlace.of(figures, effect.seat()), play(effect));
        }
    }

    private Voice play(Effect effect) {
        Sounds sounds = kit.sounds();
        float gain = own.contains(effect.seat()) ? 1 : RIVAL_GAIN;
        boolean won = own.isEmpty() || own.contains((int) effect.value());
        return switch (effect.kind()) {
            case Bomber.BOMB_LAID -> sounds.play(Sound.THUD, gain);
            case Bomber.EXPLOSION -> sounds.play(Sound.EXPLOSION, seats > 8 ? 0.4f : 0.7f);
            case Bomber.POWER_UP -> sounds.play(Sound.CHIME, gain);
            case Bomber.DEATH -> sounds.play(Sound.FALL, gain);
            case Bomber.ROUND_RESULT -> sounds.play(won ? Sound.FANFARE : Sound.BACK, 1);
            case Bomber.MATCH_RESULT -> sounds.play(won ? Sound.WIN : Sound.LOSE, 1);
            default -> Voice.SILENT;
        };
    }

    @Override
    public void retracted(Effect effect) {
        cues.retract(effect);
    }

    @Override
    public void reset() {
        keys.forEach(TapLatch::reset);
        cues.clear();
        seats = 0;
    }

    @Override
    public String help(int person, String rule) {
        LocalPlayerInput who = kit.people().get(person);
        return SharedIcons.directions(who) + " walk · " + who.label(Action.PRIMARY) + " bomb";
    }

    @Override
    public Optional<String> result(Bomber game, MatchPlayers matchPlayers) {
        return game.isOver() ? Optional.of(matchPlayers.victory(game.winner())) : Optional.empty();
    }
}
