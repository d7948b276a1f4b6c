package dev.evenstep.replication;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.input.InputLog;
import dev.evenstep.state.PartSource;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;

/** The world of an authoritative match: the room runs the game itself. */
record RoomSimulatedWorld(AuthoritySimulation<?> simulation, Listener listener) implements AuthoritativeWorld {

    @Override
    public PartSource source() {
        return simulation;
    }

    @Override
    public int authority() {
        return 0;
    }

    @Override
    public void row(InputLog log) {
        for (Effect effect : simulation.step(log)) {
            listener.onEffect(effect, seat -> simulation.hears(effect, seat));
        }
        listener.onFinal(simulation.tick());
        simulation.state().outcome().ifPresent(listener::onGameStopped);
    }

    @Override
    public OptionalLong hash() {
        return OptionalLong.of(simulation.state().hash());
    }

    @Override
    public long heldBytes(ToLongFunction<Bytes> countOnce) {
        return simulation.heldBytes();
    }
}
