package dev.evenstep.room;

import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.replay.ReplayRecorder;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** The environment of a room in its owner's own process, which has the game's code and no secret from the owner. */
public final class HostRoomEnvironment implements RoomEnvironment {
    private final GameType<?> type;
    private final HistoryListener history;
    private final String inviteSecret;
    private final MemoryAccount memory;

    /** {@code onFailure} is called on the room's thread if an authoritative match cannot be recorded. */
    public HostRoomEnvironment(
            GameType<?> type,
            Options options,
            String inviteSecret,
            MemoryAccount memory,
            Consumer<IOException> onFailure) {
        this.inviteSecret = inviteSecret;
        this.memory = memory;
        this.type = type;
        history = options.recording()
                .<HistoryListener>map(recording -> ReplayRecorder.ofHost(type.info(), recording, onFailure))
                .orElse(HistoryListener.NONE);
    }

    @Override
    public Optional<GameType<?>> game() {
        return Optional.of(type);
    }

    /** The host's own simulation is in this process already, and has one vote like anyone's. */
    @Override
    public boolean simulatesInputSyncMatches() {
        return false;
    }

    @Override
    public void check(Rules rules) {}

    @Override
    public HistoryListener history() {
        return history;
    }

    @Override
    public String inviteSecret() {
        return inviteSecret;
    }

    @Override
    public MemoryAccount roomMemory() {
        return memory;
    }
}
