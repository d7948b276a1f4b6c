package dev.evenstep.server.replays;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.ReplayRecorder;
import java.io.IOException;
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
    private Bytes inherited = Bytes.EMPTY;

    public RoomRecorder(Optional<ReplayStore> replays, long room, GameInfo game) {
        this.replays = replays;
        this.room = room;
        this.game = game;
    }

    /** The history listener of a new match. */
    public HistoryListener next() {
        replayFile = null;
        recorder = replays.map(folder -> ReplayRecorder.ofRoom(game, () -> open(folder), cause -> {
                    replayFile = null;
                    folder.failed(room, cause);
                }))
                .orElse(null);
        return recorder == null ? HistoryListener.NONE : recorder;
    }

    private OutputStream open(ReplayStore folder) {
        ReplayStore.ReplayFile opened = folder.next(room);
        if (inherited.size() > 0) {
            opened.inherit(inherited);
        }
        inherited = Bytes.EMPTY;
        replayFile = opened;
        return opened;
    }

    /** That of the current or latest match; empty if it has none. */
    public String fileName() {
        return replayFile == null ? "" : replayFile.name();
    }

    /** Empty unless the match is being recorded. */
    public Bytes bookmark() {
        return recorder == null || replayFile == null ? Bytes.EMPTY : recorder.bookmark();
    }

    /** All that was recorded up to the bookmark; empty if that cannot be had. */
    public CompletableFuture<Bytes> recorded() {
        return replayFile == null ? CompletableFuture.completedFuture(Bytes.EMPTY) : replayFile.read();
    }

    /** Goes on with the recording that came with the room, if one did. */
    public void resume(Bytes bookmark, Bytes replay) {
        try {
            if (recorder != null && bookmark.size() > 0) {
                inherited = replay;
                recorder.resume(bookmark);
            }
        } catch (MalformedException e) {
            inherited = Bytes.EMPTY;
            replays.orElseThrow().failed(room, new IOException(e));
        }
    }

    /** Another node has the recording now. */
    public void erase() {
        if (replayFile != null) {
            replayFile.erase();
        }
    }
}
