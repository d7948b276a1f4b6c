package dev.evenstep.room;

import dev.evenstep.Effect;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.log.Source;
import dev.evenstep.view.Authority;
import java.util.OptionalLong;

/** The world of an authoritative match: the room runs the game itself. */
final class OwnWorld implements World {
    private final Authority<?> authority;
    private final Audience audience;

    OwnWorld(GameType<?> type, Setup setup, Snapshot start, Journal journal, Audience audience) {
        authority = new Authority<>(type, setup, start, journal);
        this.audience = audience;
    }

    @Override
    public Source source() {
        return authority;
    }

    @Override
    public int authority() {
        return 0;
    }

    @Override
    public void row(Log log) {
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
