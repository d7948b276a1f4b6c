package dev.evenstep.server;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.log.Journal;
import dev.evenstep.replay.Recorder;
import dev.evenstep.wire.Malformed;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One room's recording, which goes along when the room moves. It is for the room's loop, or for whoever holds the room still. */
final class Reel {
    private final Optional<Replays> replays;
    private final long room;
    private final GameInfo game;
    private @Nullable Recorder recorder;
    private Replays.@Nullable Tape tape;
    private Bytes inherited = Bytes.EMPTY;

    Reel(Optional<Replays> replays, long room, GameInfo game) {
        this.replays = replays;
        this.room = room;
        this.game = game;
    }

    /** The journal of a new match. */
    Journal next() {
        tape = null;
        recorder = replays.map(folder -> Recorder.ofRoom(game, () -> open(folder), cause -> {
                    tape = null;
                    folder.failed(room, cause);
                }))
                .orElse(null);
        return recorder == null ? Journal.NONE : recorder;
    }

    private OutputStream open(Replays folder) {
        Replays.Tape opened = folder.next(room);
        if (inherited.size() > 0) {
            opened.inherit(inherited);
        }
        inherited = Bytes.EMPTY;
        tape = opened;
        return opened;
    }

    /** Empty unless the match is being recorded. */
    Bytes bookmark() {
        return recorder == null || tape == null ? Bytes.EMPTY : recorder.bookmark();
    }

    /** All that was recorded up to the bookmark; empty if that cannot be had. */
    CompletableFuture<Bytes> recorded() {
        return tape == null ? CompletableFuture.completedFuture(Bytes.EMPTY) : tape.read();
    }

    /** Goes on with the recording that came with the room, if one did. */
    void resume(Parcel parcel) {
        try {
            if (recorder != null && parcel.bookmark().size() > 0) {
                inherited = parcel.replay();
                recorder.resume(parcel.bookmark());
            }
        } catch (Malformed e) {
            inherited = Bytes.EMPTY;
            replays.orElseThrow().failed(room, new IOException(e));
        }
    }

    /** Another node has the recording now. */
    void erase() {
        if (tape != null) {
            tape.erase();
        }
    }
}
