package dev.evenstep.replication;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.input.InputLog;
import dev.evenstep.match.MatchContext;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;

/** The world of an authoritative match: the room runs the game itself. */
final class RoomSimulatedWorld implements AuthoritativeWorld {
    private final AuthoritySimulation<?> authority;
    private final Listener listener;

    RoomSimulatedWorld(MatchContext context, Snapshot start, Listener listener) {
        authority = new AuthoritySimulation<>(
                context.environment().game().orElseThrow(), context.setup(), start, context.history());
        this.listener = listener;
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
            listener.onEffect(effect, seat -> authority.hears(effect, seat));
        }
        authority.outcome().ifPresent(listener::onGameStopped);
    }

    @Override
    public OptionalLong hash() {
        return OptionalLong.of(authority.hash());
    }

    @Override
    public long heldBytes(ToLongFunction<Bytes> countOnce) {
        return authority.heldBytes();
    }

    Snapshot snapshot() {
        return authority.snapshot();
    }
}
