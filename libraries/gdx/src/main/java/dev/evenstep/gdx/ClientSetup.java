package dev.evenstep.gdx;

import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import dev.evenstep.session.Menu;
import dev.evenstep.session.ReplayLibrary;
import java.util.Optional;

/**
 * All that {@link Screens} is made from. A {@link ScreensConfig} puts it together for one game, so only a program with several games, or
 * with settings of its own, makes one itself.
 *
 * @param badLink must have been applied to the menu's network
 * @param skin empty for the default look
 * @param liveInspector whether a live match offers the state inspector, as a replay does
 */
public record ClientSetup(
        String title,
        Menu menu,
        FrontEnd.Factory frontEnds,
        PlayerSettings settings,
        ReplayLibrary replays,
        BadLinkSwitch badLink,
        Optional<Skin> skin,
        ShortcutKeys shortcuts,
        boolean liveInspector) {}
