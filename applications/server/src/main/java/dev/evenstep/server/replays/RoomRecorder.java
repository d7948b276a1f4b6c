package dev.evenstep.server.replays;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.ReplayRecorder;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One room's recording, which goes along when the room moves. It is for the room's loop, or for whoever holds the room still. */
public final class RoomRecorder {
    private final Optional<ReplayStore> replays;
    private final long room;
    private final GameInfo game;
    private @Nullable ReplayRecorder recorder;
    private ReplayStore.@Nullable ReplayFile replayFile;
    /** Until a recovered room has begun to record: what had been recorded of its match, and the file of this server's that has it. */
    private Bytes earlier = Bytes.EMPTY;

    private String earlierName = "";

    /** That file's name, until the recovered match has opened it again. */
    private String pendingName = "";

    public RoomRecorder(Optional<ReplayStore> replays, long room, GameInfo game) {
        this.replays = replays;
        this.room = room;
        this.game = game;
    }

    /** The history listener of a new match. */
    public HistoryListener next() {
        String name = earlierName;
        replayFile = null;
        recorder = replays.map(folder -> ReplayRecorder.ofRoom(game, () -> open(folder, name), cause -> {
                    replayFile = null;
                    folder.failed(room, cause);
                }))
                .orElse(null);
        Optional.ofNullable(recorder).ifPresent(next -> next.continueFrom(earlier));
        pendingName = name;
        return recorder == null ? HistoryListener.NONE : recorder;
    }

    private OutputStream open(ReplayStore folder, String name) {
        ReplayStore.ReplayFile opened = name.isEmpty() ? folder.next(room) : folder.replace(name, room);
        replayFile = opened;
        pendingName = "";
        return opened;
    }

    /** That of the current or latest match; empty if it has none. */
    public String fileName() {
        return replayFile == null ? pendingName : replayFile.name();
    }

    /** All that has been recorded of the latest match; empty if that cannot be had. */
    public CompletableFuture<Bytes> recorded() {
        Optional.ofNullable(recorder).ifPresent(ReplayRecorder::catchUp);
        return replayFile == null ? CompletableFuture.completedFuture(Bytes.EMPTY) : replayFile.read();
    }

    /** Before a room is recovered: its match goes on from the recording that {@code came} with it, or else from this server's file of that {@code name}. */
    public void continueFrom(Bytes came, String name) {
        earlier = came.size() > 0
                ? came
                : replays.map(folder -> folder.read(name)).orElse(Bytes.EMPTY);
        earlierName = came.size() > 0 || earlier.size() == 0 ? "" : name;
    }

    /** Once it has been recovered, a later match has nothing to go on from. */
    public void forgetEarlier() {
        earlier = Bytes.EMPTY;
        earlierName = "";
    }

    /** Another node has the recording now. */
    public void erase() {
        if (replayFile != null) {
            replayFile.erase();
        }
    }
}
