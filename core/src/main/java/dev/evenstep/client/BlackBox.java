package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Setup;
import dev.evenstep.play.Follower;
import dev.evenstep.play.Keepsake;
import dev.evenstep.replay.Recorder;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** A replay of the match's recent past, always kept in memory, so that a failure can be reproduced afterwards. */
final class BlackBox {
    private static final int FEWEST_BYTES = 64 << 10;

    final Recorder recorder;

    private final GameInfo game;
    private final Setup setup;

    /** All that was recorded since the {@link #start}, or the whole replay while there is none. */
    private final ByteArrayOutputStream recent = new ByteArrayOutputStream(FEWEST_BYTES * 9 / 8);

    private @Nullable Keepsake start;
    private long limit;

    BlackBox(GameInfo game, Setup setup) {
        this.game = game;
        this.setup = setup;
        recorder = Recorder.ofRoom(game, () -> recent, cause -> {});
    }

    /** Starts again from the confirmed state, once the rows have come to outweigh that. */
    void trim(Follower<?> follower) {
        if (start == null) {
            start = new Keepsake((int) Math.min(follower.stateBytes(), FEWEST_BYTES));
            limit = Math.max(2L * recent.size(), follower.stateBytes()) + FEWEST_BYTES;
        } else if (recent.size() > limit && !follower.isAtEnd() && follower.confirmed() > 0) {
            follower.save(start);
            recorder.catchUp();
            recent.reset();
            limit = follower.stateBytes() + FEWEST_BYTES;
        }
    }

    Bytes content() {
        var file = new ByteArrayOutputStream();
        if (start != null && start.tick() > 0) {
            Recorder opening = Recorder.ofRoom(game, () -> file, cause -> {});
            opening.begin(setup);
            opening.restored(start.snapshot(), start.tick());
        }
        file.writeBytes(recent.toByteArray());
        return Bytes.of(file.toByteArray());
    }
}
