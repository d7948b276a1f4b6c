package dev.evenstep.desktop;

import com.badlogic.gdx.utils.Disposable;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.desktop.sound.GdxSoundOutput;
import dev.evenstep.gdx.FrontEnd;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.presentation.input.GameInput;
import dev.evenstep.presentation.sound.Sounds;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the screens each game's {@link Presentation}, with the player's keys and volume. */
final class BundledFrontEnds implements FrontEnd.Factory, Disposable {
    private final Preferences preferences;
    private final GdxSoundOutput soundOutput = new GdxSoundOutput();
    private final Sounds sounds;
    private @Nullable GameInput latestInput;

    BundledFrontEnds(Preferences preferences) {
        this.preferences = preferences;
        sounds = new Sounds(soundOutput, () -> preferences.get(Preferences.Dial.VOLUME) / 100.0);
    }

    Sounds sounds() {
        return sounds;
    }

    /** That of the room that is showing, or of an earlier one, which takes nothing. */
    Optional<GameInput> latestInput() {
        return Optional.ofNullable(latestInput);
    }

    @Override
    public <G extends Game> FrontEnd<G> create(GameType<G> type, int people) {
        PresentationAdapter<G> adapter = adapter(type, people);
        latestInput = adapter.gameInput();
        return new FrontEnd<>(adapter, adapter);
    }

    <G extends Game> PresentationAdapter<G> adapter(GameType<G> type, int people) {
        var input = new GameInput(preferences.bindings, people);
        var kit = new Presentation.Kit(input.people(), input, preferences.handling(), sounds);
        return new PresentationAdapter<>(Presentation.of(type, kit), input);
    }

    @Override
    public void dispose() {
        soundOutput.dispose();
    }
}
