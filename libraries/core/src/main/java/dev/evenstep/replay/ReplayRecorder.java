package dev.evenstep.replay;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Options;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.Viewable;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.state.PartSource;
import dev.evenstep.state.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Writes each match to a replay as it goes, at least once a second: its log, or where that cannot be had or replayed, its views. */
public final class ReplayRecorder implements HistoryListener {
    private enum Form {
        NONE,
        LOG,
        VIEWS
    }

    private final GameInfo game;
    private final Options.Recording recording;
    private final Consumer<IOException> onFailure;
    private final Function<Mode, Form> forms;
    private final ByteWriter items = new ByteWriter();
    private final CRC32 crc = new CRC32();
    private Form form = Form.NONE;
    private ViewStreamCodec viewStream = new ViewStreamCodec();
    private ByteWriter content = new ByteWriter();
    private ByteWriter pending = new ByteWriter();
    private @Nullable OutputStream stream;
    private @Nullable InputLog log;
    private @Nullable InputCodec codec;
    private int written;
    private int confirmed;

    /** What it is told of earlier ticks was recorded before the room was recovered. */
    private int resumedAt;

    private Bytes earlier = Bytes.EMPTY;

    private ReplayRecorder(
            GameInfo game, Options.Recording recording, Consumer<IOException> onFailure, Function<Mode, Form> forms) {
        this.forms = forms;
        this.game = game;
        this.recording = recording;
        this.onFailure = onFailure;
    }

    /** Records what a room has. After a failure it tells {@code onFailure}, and does nothing until the next match. */
    public static ReplayRecorder ofRoom(GameInfo game, Options.Recording recording, Consumer<IOException> onFailure) {
        Function<Mode, Form> forms = mode -> mode == Mode.ELECTED || !game.isDeterministic() ? Form.VIEWS : Form.LOG;
        return new ReplayRecorder(game, recording, onFailure, forms);
    }

    /** For a room in a member's process: it records the matches whose log that member does not get. */
    public static ReplayRecorder ofHost(GameInfo game, Options.Recording recording, Consumer<IOException> onFailure) {
        return new ReplayRecorder(game, recording, onFailure, mode -> hostRecords(game, mode) ? Form.LOG : Form.NONE);
    }

    /** Records what a member gets, but for the matches that a room which it {@code hosts} records for it. */
    public static ReplayRecorder ofMember(
            GameInfo game, Options.Recording recording, Consumer<IOException> onFailure, boolean hosts) {
        Function<Mode, Form> forms =
                mode -> hosts && hostRecords(game, mode) ? Form.NONE : mode.hasViews() ? Form.VIEWS : Form.LOG;
        return new ReplayRecorder(game, recording, onFailure, forms);
    }

    private static boolean hostRecords(GameInfo game, Mode mode) {
        return mode == Mode.AUTHORITATIVE && game.isDeterministic();
    }

    @Override
    public void begin(Setup setup) {
        form = forms.apply(setup.rules().mode());
        if (form == Form.NONE) {
            return;
        }
        viewStream = new ViewStreamCodec();
        written = 0;
        confirmed = 0;
        resumedAt = 0;
        open();
        pending.truncate(0).raw(ReplayFraming.MAGIC, ReplayFraming.MAGIC.length).u16(ReplayFraming.VERSION);
        add(ReplayFraming.HEADER, ValueCodec.SETUP.write(ValueCodec.GAME.write(content.truncate(0), game), setup));
        addViews();
        flush();
    }

    @Override
    public void row(int tick, InputLog log) {
        if (form != Form.LOG || tick < resumedAt) {
            return;
        }
        if (confirmed - written >= game.tickRate()) {
            addRows();
            flush();
        }
        if (log != this.log) {
            this.log = log;
            codec = new InputCodec(log);
        }
        confirmed = tick + 1;
    }

    @Override
    public void hash(int tick, long hash) {
        if (form != Form.LOG || (resumedAt > 0 && tick <= resumedAt)) {
            return;
        }
        addRows();
        add(ReplayFraming.HASH, content.truncate(0).varint(tick).i64(hash));
        flush();
    }

    @Override
    public void restored(Snapshot snapshot, int trusted) {
        addRows();
        content.truncate(0).varint(snapshot.tick()).varint(trusted);
        add(ReplayFraming.SNAPSHOT, content.bytes(snapshot.state()));
        flush();
        written = snapshot.tick();
        confirmed = written;
    }

    @Override
    public void shown(PartSource source) {
        if (form == Form.VIEWS) {
            viewStream.writeSpectatorView(items, beginItems(source.tick()), source);
        }
    }

    @Override
    public void part(int tick, int part, byte[] bytes) {
        if (form == Form.VIEWS) {
            viewStream.write(items, beginItems(tick), part, bytes);
        }
    }

    /** Ends the block if that has a second of views. It returns the tick to write, which never goes back. */
    private int beginItems(int tick) {
        if (tick - written >= game.tickRate()) {
            addViews();
            flush();
            written = tick;
        }
        confirmed = Math.max(confirmed, tick);
        return confirmed;
    }

    @Override
    public void effect(Effect effect, IntPredicate hears) {
        if (form == Form.VIEWS && effect.tick() >= resumedAt && hears.test(Viewable.SPECTATOR)) {
            viewStream.write(items, effect);
        }
    }

    private void addViews() {
        if (form == Form.VIEWS) {
            add(ReplayFraming.VIEWS, content.truncate(0).varint(confirmed).raw(items.array(), items.size()));
            items.truncate(0);
        }
    }

    @Override
    public void end(Ending ending) {
        if (form == Form.NONE) {
            return;
        }
        confirmed = form == Form.VIEWS ? Math.max(confirmed, ending.tick()) : confirmed;
        addRows();
        addViews();
        // A room may have confirmed rows beyond the one on which the game stopped.
        int lastTick = form == Form.VIEWS ? confirmed : Math.min(confirmed, ending.tick());
        content.truncate(0).choice(ending.reason()).varint(lastTick);
        OptionalLong hash = form == Form.VIEWS ? OptionalLong.empty() : ending.hash();
        hash.ifPresent(content::i64);
        // The message of a game's exception may quote its state. Playing the replay throws that exception again.
        boolean withhold = !game.sharesState() && ending.reason() == Ending.Reason.GAME_ERROR;
        content.text(withhold ? "The game failed." : Text.clean(ending.message(), Replay.MAX_MESSAGE));
        add(hash.isPresent() ? ReplayFraming.END : ReplayFraming.END_WITHOUT_HASH, content);
        flush();
        close();
    }

    private void addRows() {
        if (form == Form.LOG && codec != null && confirmed > written) {
            add(ReplayFraming.ROWS, codec.pack(content.truncate(0), written, confirmed));
            written = confirmed;
        }
    }

    private void add(int type, ByteWriter block) {
        ReplayFraming.write(pending, type, block, crc);
    }

    /** Writes out all that it has heard. */
    public void catchUp() {
        addRows();
        addViews();
        flush();
    }

    /** Before {@link #resume}: what had been recorded of the match. The new recording begins with as much of that as is still true. */
    public void continueFrom(Bytes file) {
        earlier = file;
    }

    /** A match that has no earlier recording is recorded from here on, if that can be played. */
    @Override
    public void resume(Setup setup, Snapshot start, int end) {
        ReplayPrefix prefix = ReplayPrefix.of(earlier, game, setup, end);
        earlier = Bytes.EMPTY;
        form = forms.apply(setup.rules().mode());
        boolean hasGap = form == Form.LOG && start.tick() > prefix.ticks();
        if (form == Form.NONE || (hasGap && start.state().size() == 0)) {
            form = Form.NONE;
            return;
        } else if (prefix.bytes().size() == 0) {
            begin(setup);
        } else {
            viewStream = prefix.views();
            written = prefix.ticks();
            confirmed = written;
            resumedAt = written;
            open();
            pending.truncate(0).raw(prefix.bytes().toArray(), prefix.bytes().size());
            flush();
        }
        if (hasGap) {
            restored(start, written);
        }
    }

    private void open() {
        try {
            stream = recording.open();
        } catch (IOException e) {
            onFailure.accept(e);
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
        content = pending.size() > Limits.MESSAGE_BYTES ? new ByteWriter() : content;
        pending = pending.size() > Limits.MESSAGE_BYTES ? new ByteWriter() : pending.truncate(0);
    }

    /** Closes the stream, and writes nothing more of this match. */
    public void close() {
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
