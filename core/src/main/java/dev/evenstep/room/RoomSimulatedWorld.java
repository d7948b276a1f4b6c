package dev.evenstep.room;

import dev.evenstep.Effect;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.PartSource;
import dev.evenstep.input.Snapshot;
import dev.evenstep.replication.AuthoritySimulation;
import java.util.OptionalLong;

/** The world of an authoritative match: the room runs the game itself. */
final class RoomSimulatedWorld implements AuthoritativeWorld {
    private final AuthoritySimulation<?> authority;
    private final Listener worldListener;

    RoomSimulatedWorld(GameType<?> type, Setup setup, Snapshot start, HistoryListener history, Listener worldListener) {
        authority = new AuthoritySimulation<>(type, setup, start, history);
        this.worldListener = worldListener;
    }

    @Override
    public PartSource source() {
        return authority;
    }

    @Override
    public int authority() {
        return 0;
    }

    @Override
    public void row(InputLog log) {
        for (Effect effect : authority.step(log)) {
            worldListener.effect(effect, seat -> authority.hears(effect, seat));
        }
        authority.outcome().ifPresent(worldListener::stopped);
    }

    @Override
    public OptionalLong hash() {
        return OptionalLong.of(authority.hash());
    }

    @Override
    public long heldBytes(MemoryMeter meter) {
        return authority.heldBytes();
    }

    Snapshot snapshot() {
        return authority.snapshot();
    }
}
