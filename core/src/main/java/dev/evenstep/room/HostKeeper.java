package dev.evenstep.room;

import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.log.Journal;
import dev.evenstep.replay.Recorder;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** The keeper of a room in its owner's own process, which has the game's code and no secret from the owner. */
public final class HostKeeper implements Keeper {
    private final GameType<?> type;
    private final Journal journal;
    private final String inviteSecret;
    private final MemoryAccount memory;

    /** {@code onFailure} is called on the room's thread if an authoritative match cannot be recorded. */
    public HostKeeper(
            GameType<?> type,
            Options options,
            String inviteSecret,
            MemoryAccount memory,
            Consumer<IOException> onFailure) {
        this.inviteSecret = inviteSecret;
        this.memory = memory;
        this.type = type;
        journal = options.recording()
                .<Journal>map(recording -> Recorder.ofHost(type.info(), recording, onFailure))
                .orElse(Journal.NONE);
    }

    @Override
    public Optional<GameType<?>> game() {
        return Optional.of(type);
    }

    /** The host's own follower is in this process already, and has one vote like anyone's. */
    @Override
    public boolean followsLogs() {
        return false;
    }

    @Override
    public void check(Rules rules) {}

    @Override
    public Journal journal() {
        return journal;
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
