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
    private final Listener audience;

    RoomSimulatedWorld(GameType<?> type, Setup setup, Snapshot start, HistoryListener journal, Listener audience) {
        authority = new AuthoritySimulation<>(type, setup, start, journal);
        this.audience = audience;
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
            audience.effect(effect, seat -> authority.hears(effect, seat));
        }
        authority.outcome().ifPresent(audience::stopped);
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
