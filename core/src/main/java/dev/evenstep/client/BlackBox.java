package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Setup;
import dev.evenstep.log.Snapshot;
import dev.evenstep.play.Follower;
import dev.evenstep.replay.Recorder;
import java.io.ByteArrayOutputStream;

/** A replay of the match's recent past, always kept in memory, so that a failure can be reproduced afterwards. */
final class BlackBox {
    private static final int FEWEST_BYTES = 64 << 10;

    final Recorder recorder;

    private final Setup setup;
    private final ByteArrayOutputStream file = new ByteArrayOutputStream(FEWEST_BYTES * 9 / 8);
    private long limit;

    BlackBox(GameInfo game, Setup setup) {
        this.setup = setup;
        recorder = Recorder.ofRoom(game, this::emptied, cause -> {});
    }

    private ByteArrayOutputStream emptied() {
        file.reset();
        return file;
    }

    /** Starts again from the confirmed state, once the rows have come to outweigh that. */
    void trim(Follower<?> follower) {
        limit = limit == 0 ? Math.max(2L * file.size(), follower.stateBytes()) + FEWEST_BYTES : limit;
        if (file.size() > limit && !follower.isAtEnd()) {
            Snapshot snapshot = follower.snapshot();
            recorder.begin(setup);
            recorder.restored(snapshot, snapshot.tick());
            limit = 0;
        }
    }

    Bytes content() {
        return Bytes.of(file.toByteArray());
    }
}
