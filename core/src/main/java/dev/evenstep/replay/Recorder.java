package dev.evenstep.replay;

import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Options;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Values;
import dev.evenstep.wire.Writer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes each match to a replay as its rows are confirmed, at least once a second. */
public final class Recorder implements Journal {
    private final GameInfo game;
    private final Options.Recording recording;
    private final Consumer<IOException> onFailure;
    private Writer content = new Writer();
    private Writer pending = new Writer();
    private @Nullable OutputStream stream;
    private @Nullable Log log;
    private int written;
    private int confirmed;

    /** After a failure it tells {@code onFailure} and does nothing until the next match. */
    public Recorder(GameInfo game, Options.Recording recording, Consumer<IOException> onFailure) {
        this.game = game;
        this.recording = recording;
        this.onFailure = onFailure;
    }

    @Override
    public void begin(Setup setup) {
        written = 0;
        confirmed = 0;
        try {
            stream = recording.open();
        } catch (IOException e) {
            onFailure.accept(e);
        }
        pending.truncate(0).raw(Framing.MAGIC, Framing.MAGIC.length).u16(Framing.VERSION);
        Values.write(content.truncate(0), game);
        Values.write(content, setup);
        Framing.write(pending, Framing.HEADER, content);
        flush();
    }

    @Override
    public void row(int tick, Log log) {
        if (confirmed - written >= game.tickRate()) {
            addRows();
            flush();
        }
        this.log = log;
        confirmed = tick + 1;
    }

    @Override
    public void hash(int tick, long hash) {
        addRows();
        Framing.write(pending, Framing.HASH, content.truncate(0).varint(tick).i64(hash));
        flush();
    }

    @Override
    public void restored(Snapshot snapshot, int trusted) {
        addRows();
        Framing.write(
                pending,
                Framing.SNAPSHOT,
                content.truncate(0).varint(snapshot.tick()).varint(trusted).bytes(snapshot.state()));
        flush();
        written = snapshot.tick();
        confirmed = written;
    }

    @Override
    public void end(Ending ending) {
        addRows();
        content.truncate(0).choice(ending.reason()).varint(ending.tick());
        ending.hash().ifPresent(content::i64);
        content.text(Text.clean(ending.message(), Replay.MAX_MESSAGE));
        Framing.write(pending, ending.hash().isPresent() ? Framing.END : Framing.END_WITHOUT_HASH, content);
        flush();
        close();
    }

    private void addRows() {
        if (log != null && confirmed > written) {
            byte[] rows = new Spans(log).pack(written, confirmed).toArray();
            content.truncate(0).raw(rows, rows.length);
            Framing.write(pending, Framing.ROWS, content);
            written = confirmed;
        }
    }

    private void flush() {
        try {
            if (stream != null) {
                stream.write(pending.array(), 0, pending.size());
                stream.flush();
            }
        } catch (IOException e) {
            onFailure.accept(e);
            close();
        }
        // A snapshot's large buffers are not kept for the rest of the match.
        content = pending.size() > Limits.MESSAGE_BYTES ? new Writer() : content;
        pending = pending.size() > Limits.MESSAGE_BYTES ? new Writer() : pending.truncate(0);
    }

    private void close() {
        try (OutputStream closing = stream) {
            stream = null;
            if (closing != null) {
                closing.flush();
            }
        } catch (IOException e) {
            onFailure.accept(e);
        }
    }
}
