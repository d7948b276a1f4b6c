package dev.evenstep.smoothing;

import dev.evenstep.Game;
import java.util.ArrayList;
import java.util.List;

/** Those that follow the game which one scene shows. Usually there are none, and a report then costs nothing. */
public final class SceneObservers {
    /** It must not throw, nor change the game. */
    interface Observer {
        void onChange(SceneChange change, Game game, int tick);

        /** Returns whether it wants to hear more. See {@link SceneObservers#endFrame}. */
        boolean onFrame(Game game, int tick, double alpha, double elapsedTicks);
    }

    private final List<Observer> observers = new ArrayList<>();
    private final int tickRate;

    public SceneObservers(int tickRate) {
        this.tickRate = tickRate;
    }

    int tickRate() {
        return tickRate;
    }

    public boolean isEmpty() {
        return observers.isEmpty();
    }

    void add(Observer observer) {
        observers.add(observer);
    }

    void remove(Observer observer) {
        observers.remove(observer);
    }

    /** The game is now as it is after {@code tick} ticks. */
    public void report(SceneChange change, Game game, int tick) {
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).onChange(change, game, tick);
        }
    }

    /** The scene has done all its work for a frame, which came {@code elapsedTicks} after the last. */
    public void endFrame(Game game, int tick, double alpha, double elapsedTicks) {
        for (int i = observers.size() - 1; i >= 0; i--) {
            if (!observers.get(i).onFrame(game, tick, alpha, elapsedTicks)) {
                observers.remove(i);
            }
        }
    }
}
