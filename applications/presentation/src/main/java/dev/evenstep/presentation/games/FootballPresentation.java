package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Scene;
import dev.evenstep.Smoothing;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Player;
import dev.evenstep.games.football.Team;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.LocalPlayerInput;
import dev.evenstep.presentation.sound.Sound;
import dev.evenstep.presentation.sound.Sounds;
import dev.evenstep.presentation.sound.Sounds.Voice;
import dev.evenstep.presentation.text.FootballWording;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.Optional;

/** Football, played with a stick or with keys. */
final class FootballPresentation implements Presentation<Football> {
    private static final float LONGEST_STEP_METRES = 0.6f;
    private static final float FASTEST_SHOT = 28;
    private static final float MARGIN = 10;

    private final Kit kit;
    private final List<TapLatch> buttons;

    /** Each is placed where the ball was. */
    private final RecentCues<Vector2> cues = new RecentCues<>();

    private final Smoothing<Football> smoothing = new Smoothing<>(LONGEST_STEP_METRES, FootballPresentation::mark);
    private MatchPlayers matchPlayers = new MatchPlayers(List.of(), List.of());

    FootballPresentation(Kit kit) {
        this.kit = kit;
        buttons = kit.people().stream().map(TapLatch::new).toList();
    }

    @Override
    public Controls<Football> controls(int person) {
        TapLatch latch = buttons.get(person);
        return (game, input) -> {
            Vector2 stick = kit.people().get(person).stick();
            Football.write(
                    input,
                    stick.x,
                    -stick.y,
                    latch.take(Action.PRIMARY, Football.SHOOT) | latch.take(Action.SECONDARY, Football.PASS));
        };
    }

    @Override
    public void draw(Canvas canvas, Rectangle area, Scene<Football> scene, MatchPlayers matchPlayers, float seconds) {
        this.matchPlayers = matchPlayers;
        Football game = scene.game();
        smoothing.update(scene);
        float shake = 8 * cues.shake(Football.POST, Effect.NO_SEAT, 0.3f);
        var ground = new Rectangle(
                area.x + shake, area.y + MARGIN, area.width, area.height - FootballPicture.SCORE_HEIGHT - MARGIN);
        new FootballPicture(canvas, PitchPicture.fitting(canvas, ground), game, matchPlayers, cues).draw(smoothing);
        cues.advance(seconds);
    }

    private static void mark(Football game, Smoothing.Marks marks) {
        for (int seat = 0; seat < game.seats(); seat++) {
            Player player = game.player(seat);
            marks.mark(seat, player.x(), player.y());
        }
        marks.mark(FootballPicture.BALL, game.ball().x(), game.ball().y());
    }

    @Override
    public void cue(Effect effect) {
        cues.add(effect, DrawnPlace.of(smoothing, FootballPicture.BALL), play(effect));
    }

    private Voice play(Effect effect) {
        Sounds sounds = kit.sounds();
        return switch (effect.kind()) {
            case Football.KICK ->
                effect.value() == Football.SHOOT ? sounds.play(Sound.KICK, 1) : sounds.play(Sound.KICK, 0.6f, 4);
            case Football.TACKLE -> sounds.play(Sound.WHOOSH, 0.8f);
            case Football.BOUNCE -> sounds.play(Sound.THUD, Math.min(1, effect.value() / FASTEST_SHOT));
            case Football.POST -> sounds.play(Sound.POST, 1);
            case Football.GOAL -> sounds.play(Sound.CHEER, isAgainstUs(Football.goalTeam(effect.value())) ? 0.4f : 1);
            case Football.WHISTLE -> sounds.play(Sound.WHISTLE, 1);
            case Football.RESULT ->
                sounds.play(
                        effect.value() == 0
                                ? Sound.WHISTLE
                                : isAgainstUs(effect.value() > 0 ? Team.RED : Team.BLUE) ? Sound.LOSE : Sound.WIN,
                        1);
            default -> Voice.SILENT;
        };
    }

    private boolean isAgainstUs(Team team) {
        return FootballWording.isOurs(team.other(), matchPlayers);
    }

    @Override
    public void retracted(Effect effect) {
        cues.retract(effect);
    }

    @Override
    public void reset() {
        buttons.forEach(TapLatch::reset);
        cues.clear();
    }

    @Override
    public String help(int person, String rule) {
        LocalPlayerInput who = kit.people().get(person);
        return SharedIcons.directions(who) + " run · hold " + who.label(Action.PRIMARY) + " to shoot · "
                + who.label(Action.SECONDARY) + " pass, tackle";
    }

    @Override
    public Optional<String> result(Football game, MatchPlayers matchPlayers) {
        return new FootballWording(game, matchPlayers).result();
    }
}
