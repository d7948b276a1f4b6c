package dev.evenstep.examples.starter.lwjgl3;

import dev.evenstep.examples.starter.Main;
import dev.evenstep.gdx.DesktopLauncher;

/** Starts the game on a desktop. */
public final class Lwjgl3Launcher {
    private Lwjgl3Launcher() {}

    public static void main(String[] arguments) {
        DesktopLauncher.launch(Main.screens(), arguments);
    }
}
