package dev.evenstep.room;

import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.ReplayRecorder;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The environment of a room in its owner's own process, which has the game's code and no secret from the owner.
 *
 * @param history records the matches whose log the owner's own client does not get
 */
public record HostRoomEnvironment(
        Optional<GameType<?>> game,
        HistoryListener history,
        String inviteSecret,
        MemoryAccount roomMemory,
        JournalStore journal)
        implements RoomEnvironment {
    /** {@code onFailure} is called on the room's thread if an authoritative match cannot be recorded. */
    public static HostRoomEnvironment of(
            GameType<?> type,
            Options options,
            String inviteSecret,
            MemoryAccount memory,
            HistoryListener history,
            JournalStore journal,
            Consumer<IOException> onFailure) {
        Optional<HistoryListener> recorder =
                options.recording().map(to -> ReplayRecorder.ofHost(type.info(), to, onFailure));
        return new HostRoomEnvironment(
                Optional.of(type), recorder.map(history::and).orElse(history), inviteSecret, memory, journal);
    }

    /** The host's own simulation is in this process already, and has one vote like anyone's. */
    @Override
    public boolean simulatesInputSyncMatches() {
        return false;
    }

    @Override
    public void check(Rules rules) {}

    /** A home's uplink bears no more. */
    @Override
    public int snapshotRecipientsAtOnce() {
        return 1;
    }
}
