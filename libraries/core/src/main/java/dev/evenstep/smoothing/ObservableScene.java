package dev.evenstep.smoothing;

/** A scene of the engine's own, which reports what happens to its game between two frames. */
public interface ObservableScene {
    SceneObservers observers();
}
