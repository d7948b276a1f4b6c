package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Scene;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Clear;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Knockout;
import dev.evenstep.games.blocks.Rule;
import dev.evenstep.games.blocks.Spin;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.presentation.sound.Sound;
import dev.evenstep.presentation.sound.Sounds;
import dev.evenstep.presentation.sound.Sounds.Voice;
import dev.evenstep.presentation.text.BlocksWording;
import dev.evenstep.presentation.text.RivalBoardLayout;
import dev.evenstep.presentation.text.RoyaleWording;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Ranking;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Blocks, under every rule. */
final class BlocksPresentation implements Presentation<Blocks> {
    private static final float RIVAL_GAIN = 0.3f;
    private static final int RANKING_ROWS = 6;

    private final Kit kit;
    private final RivalBoardLayout rivalLayout = new RivalBoardLayout();
    private final List<BlocksKeys> keys;
    private final RecentCues<GhostPiece> cues = new RecentCues<>();

    /** Of the boards that were drawn large in the last frame. Only those are heard. */
    private final Map<Integer, GhostPiece> landings = new HashMap<>();

    private List<Integer> own = List.of();

    BlocksPresentation(Kit kit) {
        this.kit = kit;
        keys = kit.people().stream()
                .map(person -> new BlocksKeys(person, kit.handling(), rivalLayout))
                .toList();
    }

    @Override
    public Controls<Blocks> controls(int person) {
        return keys.get(person);
    }

    @Override
    public void draw(Canvas canvas, Rectangle area, Scene<Blocks> scene, MatchPlayers matchPlayers, float seconds) {
        Blocks game = scene.game();
        var frame = new BlocksFrame(canvas, game, matchPlayers, cues);
        List<PlayfieldPicture> wells = game.rule() == Rule.ROYALE
                ? new RoyalePicture(frame, area, rivalLayout).draw(keys, kit.pointer())
                : DuelPicture.draw(
                        frame, area, IntStream.range(0, game.seats()).boxed().toList());
        own = matchPlayers.own();
        landings.clear();
        wells.forEach(well -> landings.put(well.seat, GhostPiece.of(game, well.seat)));
        cues.advance(seconds);
    }

    @Override
    public void cue(Effect effect) {
        if (effect.seat() == Effect.NO_SEAT
                || effect.kind() == Blocks.KNOCKOUT
                || landings.containsKey(effect.seat())) {
            cues.add(effect, landings.getOrDefault(effect.seat(), GhostPiece.UNKNOWN), play(effect));
        }
    }

    private Voice play(Effect effect) {
        Sounds sounds = kit.sounds();
        float gain = own.isEmpty() || own.contains(effect.seat()) ? 1 : RIVAL_GAIN;
        return switch (effect.kind()) {
            case Blocks.LOCK -> sounds.play(Sound.THUD, gain);
            case Blocks.CLEAR -> {
                Clear clear = Clear.unpack(effect.value());
                boolean great = clear.lines() == 4 || clear.spin() == Spin.FULL || clear.allClear();
                yield sounds.play(great ? Sound.FANFARE : Sound.CLEAR, gain, 2 * clear.combo());
            }
            case Blocks.SENT -> sounds.play(Sound.WHOOSH, gain);
            case Blocks.LANDED -> sounds.play(Sound.RUMBLE, gain);
            case Blocks.HIT -> sounds.play(Sound.ALARM, gain);
            case Blocks.TOP_OUT -> sounds.play(Sound.FALL, gain);
            case Blocks.SWITCH_WARNING -> sounds.play(Sound.SWITCH_WARNING, 1);
            case Blocks.SWITCH -> sounds.play(Sound.GO, 1);
            case Blocks.KNOCKOUT ->
                own.contains(Knockout.unpack(effect.value()).by())
                        ? sounds.play(Sound.CHIME, 1)
                        : sounds.play(Sound.TICK, RIVAL_GAIN);
            case Blocks.RESULT ->
                sounds.play(own.isEmpty() || own.contains((int) effect.value()) ? Sound.WIN : Sound.LOSE, 1);
            default -> Voice.SILENT;
        };
    }

    @Override
    public void retracted(Effect effect) {
        cues.retract(effect);
    }

    @Override
    public void reset() {
        keys.forEach(BlocksKeys::reset);
        cues.clear();
        landings.clear();
    }

    @Override
    public String help(int person, String rule) {
        return keys.get(person).help(rule.equals(Text.slug(Rule.ROYALE)));
    }

    @Override
    public Optional<String> result(Blocks game, MatchPlayers matchPlayers) {
        return new BlocksWording(game, matchPlayers).result();
    }

    @Override
    public Ranking ranking(Blocks game, MatchPlayers matchPlayers) {
        if (game.rule() != Rule.ROYALE || !game.isOver()) {
            return Ranking.NONE;
        }
        return new Ranking(new RoyaleWording(game, matchPlayers)
                .podium(RANKING_ROWS).stream()
                        .map(seat -> {
                            Contender contender = game.royale().contender(seat);
                            return new Ranking.Row(
                                    contender.place(),
                                    matchPlayers.names().get(seat),
                                    contender.knockouts() + " KO",
                                    matchPlayers.own().contains(seat));
                        })
                        .toList());
    }

    @Override
    public boolean isOut(Blocks game, MatchPlayers matchPlayers) {
        return game.rule() == Rule.ROYALE
                && matchPlayers.own().stream()
                        .noneMatch(seat -> game.royale().contender(seat).isPlaying());
    }
}
