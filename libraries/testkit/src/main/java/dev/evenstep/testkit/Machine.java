package dev.evenstep.testkit;

import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.client.Client;
import dev.evenstep.replay.HistoryListener;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** How one simulated player is set up. Whatever is left alone follows the {@link Plan}. */
public final class Machine<G extends Game> {
    final Options options = new Options();
    GameType<G> type;
    boolean forked;

    @Nullable
    Controls<? super G> controls;

    @Nullable
    Conditions link;

    HistoryListener history = HistoryListener.NONE;

    /** Is given each of its processes, and whether that still runs. It returns what the process does after each frame. */
    BiFunction<Client<?>, BooleanSupplier, Runnable> onLaunch = (client, isAlive) -> () -> {};

    double clockRate = 1;
    double framesPerSecond = 60;

    Machine(GameType<G> type) {
        this.type = type;
    }

    /** The player's own choices, such as its delay, seats, listener or recording. */
    public Options options() {
        return options;
    }

    /** What plays its seats, in place of the game's bot. */
    public Machine<G> controls(Controls<? super G> controls) {
        this.controls = controls;
        return this;
    }

    /** The link between this player and the room. A hosting player has none. */
    public Machine<G> link(Conditions link) {
        this.link = link;
        return this;
    }

    /** How fast its clock runs: 1.001 is 0.1% fast. */
    public Machine<G> clockRate(double rate) {
        clockRate = rate;
        return this;
    }

    /** How often it reads the network and updates the game. */
    public Machine<G> framesPerSecond(double frames) {
        framesPerSecond = frames;
        return this;
    }

    /** Counts in {@code profile} where the bytes of its views go. */
    public Machine<G> profile(ByteProfile profile) {
        history = history.and(profile.listener(type));
        return this;
    }

    /** Gives it a game that is meant to go wrong, so the simulator leaves it to the engine to notice. */
    public Machine<G> forked(GameType<G> type) {
        this.type = type;
        forked = true;
        return this;
    }
}
