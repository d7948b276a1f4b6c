package dev.evenstep.desktop.sound;

import com.badlogic.gdx.utils.Disposable;
import java.util.function.DoubleSupplier;

/** Plays the window's sounds. There is one for the window's whole life, made once libGDX has started. */
public final class Sounds implements Disposable {
    /** What the menus and the countdown sound like. */
    public enum Ui {
        MOVE,
        CONFIRM,
        BACK,
        COUNT,
        GO
    }

    /** The volume is from 0 to 1, and may change at any time. */
    public Sounds(DoubleSupplier volume) {}

    public void play(Ui sound) {}

    @Override
    public void dispose() {}
}
