package dev.evenstep.replay;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.state.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A replay in memory, with its rows still packed. Whatever comes before any damage can be played. */
public final class Replay {
    static final int MAX_MESSAGE = 300;

    /** The items of a {@link ViewStreamCodec}, of ticks up to {@code end}. */
    public record Views(int end, Bytes items) {}

    private final int version;
    private final GameInfo game;
    private final Setup setup;
    private final NavigableMap<Integer, Bytes> rowsByTick = new TreeMap<>();
    private final NavigableMap<Integer, Long> hashes = new TreeMap<>();
    private final NavigableMap<Integer, Snapshot> snapshots = new TreeMap<>(Map.of(0, Snapshot.START));
    private final List<Views> views = new ArrayList<>();
    private final ViewKeyframes viewKeyframes = new ViewKeyframes();
    private int firstView = -1;
    private int trimmedTo;
    private int ticks;
    private @Nullable Ending ending;
    private @Nullable String damage;

    private Replay(int version, GameInfo game, Setup setup) {
        this.version = version;
        this.game = game;
        this.setup = setup;
        game.check(setup.rules());
    }

    /** Reads all of {@code in}. Throws {@link BadReplayException} if not even the header is sound. */
    public static Replay read(InputStream in) throws IOException {
        int version = ReplayFraming.readStart(in);
        Replay replay;
        try {
            ReplayFraming.Block header = ReplayFraming.read(in)
                    .filter(block -> block.type() == ReplayFraming.HEADER)
                    .orElseThrow(() -> new MalformedException("it has no header"));
            Codec<GameInfo> game = version == 1 ? ValueCodec.GAME_OF_REPLAY_FORMAT_1 : ValueCodec.GAME;
            byte[] bytes = header.content().toArray();
            replay = ByteReader.whole(
                    bytes, content -> new Replay(version, game.read(content), ValueCodec.SETUP.read(content)));
        } catch (MalformedException e) {
            throw new BadReplayException("is damaged at its start: " + e.getMessage());
        }
        var log = new InputLog(replay.game, replay.setup.seats());
        ViewStreamCodec viewStream = replay.newViewStream();
        try {
            for (var block = ReplayFraming.read(in); block.isPresent(); block = ReplayFraming.read(in)) {
                replay.add(block.get(), log, viewStream);
            }
        } catch (MalformedException e) {
            replay.damage = "is damaged after tick " + replay.ticks + ": " + e.getMessage();
        }
        return replay;
    }

    private void add(ReplayFraming.Block block, InputLog log, ViewStreamCodec viewStream) throws MalformedException {
        var in = new ByteReader(block.content().toArray());
        if (ending != null) {
            throw new MalformedException("there is more after the end");
        } else if (block.type() == ReplayFraming.VIEWS
                && rowsByTick.isEmpty()
                && setup.rules().mode().hasViews()) {
            addViews(in, block.content(), viewStream);
        } else if (hasViews() && block.type() != ReplayFraming.END_WITHOUT_HASH) {
            throw new MalformedException("it mixes views and a log");
        } else if (block.type() == ReplayFraming.ROWS) {
            addRows(block.content(), log);
            return;
        } else if (block.type() == ReplayFraming.SNAPSHOT) {
            int tick = in.varint(setup.rules().tickLimit());
            hashes.tailMap(Math.min(tick, in.varint()), false).clear();
            addSnapshot(new Snapshot(tick, in.bytes(Limits.STATE_BYTES)));
            log.restart(tick);
        } else if (block.type() == ReplayFraming.HASH) {
            hashes.put(expectNext(in.varint()), in.i64());
        } else if (block.type() == ReplayFraming.END || block.type() == ReplayFraming.END_WITHOUT_HASH) {
            Ending.Reason reason = in.choice(Ending.Reason.values());
            int tick = in.varint(ticks);
            var hash = block.type() == ReplayFraming.END ? OptionalLong.of(in.i64()) : OptionalLong.empty();
            ending = new Ending(reason, tick, hash, in.text(MAX_MESSAGE));
            ticks = ending.tick();
        } else {
            throw new MalformedException("a block is of an unknown type");
        }
        in.end();
    }

    private void addViews(ByteReader in, Bytes block, ViewStreamCodec viewStream) throws MalformedException {
        int end = in.varint(setup.rules().tickLimit());
        Bytes items = block.slice(block.size() - in.remaining(), block.size());
        viewStream.read(in, Limits.PARTS, viewKeyframes);
        if (firstView < 0 && viewKeyframes.firstTick().isPresent()) {
            firstView = Math.min(viewKeyframes.firstTick().getAsInt(), end);
        }
        ticks = Math.max(ticks, end);
        views.add(new Views(ticks, items));
        viewKeyframes.onBlockEnd(views.size());
    }

    /** Whether it holds what a member saw, and not the log. */
    public boolean hasViews() {
        return !views.isEmpty();
    }

    /** A decoder for its {@link #views}. */
    public ViewStreamCodec newViewStream() {
        return new ViewStreamCodec(version == 1 ? ValueCodec.EFFECT_OF_REPLAY_FORMAT_1 : ValueCodec.EFFECT);
    }

    public List<Views> views() {
        return views;
    }

    public ViewKeyframes viewKeyframes() {
        return viewKeyframes;
    }

    public void requireGame(GameInfo other) throws BadReplayException {
        // A later build may allow more seats or modes, which changes nothing about a match that has been played.
        var asRecorded = new GameInfo(
                other.name(),
                other.version(),
                other.fingerprint(),
                other.tickRate(),
                other.input(),
                game.modes(),
                game.variants(),
                other.sharesState());
        if (!game.equals(asRecorded) || !allowsTheRules(other)) {
            throw new BadReplayException("was recorded with " + game.difference(other));
        }
    }

    private boolean allowsTheRules(GameInfo other) {
        try {
            other.check(setup.rules());
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private void addRows(Bytes packed, InputLog log) throws MalformedException {
        expectNext(InputCodec.start(packed));
        int end = new InputCodec(log).unpack(packed);
        if (end == ticks || end != log.end()) {
            throw new MalformedException("a block has incomplete rows");
        }
        rowsByTick.put(ticks, packed);
        log.commands().forgetBefore(end);
        ticks = end;
    }

    /** It replaces all that was recorded from its tick on, and any snapshot that no row follows. */
    private void addSnapshot(Snapshot snapshot) {
        ticks = snapshot.tick();
        rowsByTick.tailMap(ticks, true).clear();
        snapshots.keySet().removeIf(tick -> tick >= ticks || !rowsByTick.containsKey(tick));
        snapshots.put(ticks, snapshot);
    }

    private int expectNext(int tick) throws MalformedException {
        if (tick != ticks) {
            throw new MalformedException("a block is missing or out of order");
        }
        return tick;
    }

    public GameInfo game() {
        return game;
    }

    public Setup setup() {
        return setup;
    }

    /** The first tick: later than 0 if the recorder joined late. */
    public int start() {
        return Math.max(trimmedTo, hasViews() ? firstView : snapshots.firstKey());
    }

    /** Makes it {@link #start} no earlier than {@code tick}. What comes before only leads up to that. */
    public void trimTo(int tick) {
        trimmedTo = tick;
    }

    /** The tick after the last row. */
    public int ticks() {
        return ticks;
    }

    /** Empty if the recording stopped before the match did. */
    public Optional<Ending> ending() {
        return Optional.ofNullable(ending);
    }

    /** What is wrong with the file after {@link #ticks}, if anything, worded as a {@link BadReplayException} is. */
    public Optional<String> damage() {
        return Optional.ofNullable(damage);
    }

    /** The recorded hash of the state after {@code tick} ticks, if there is one. */
    public OptionalLong hash(int tick) {
        if (ending != null && tick == ticks) {
            return ending.hash();
        }
        Long hash = hashes.get(tick);
        return hash == null ? OptionalLong.empty() : OptionalLong.of(hash);
    }

    /** The states from which the recorder went on, by tick. */
    public NavigableMap<Integer, Snapshot> snapshots() {
        return snapshots;
    }

    /** Adds the next block of rows to {@code log}; returns false at a gap, where the recorder was not following. */
    public boolean feed(InputLog log) {
        Bytes packed = rowsByTick.get(log.end());
        try {
            return packed != null && new InputCodec(log).unpack(packed) > 0;
        } catch (MalformedException e) {
            throw new IllegalStateException("These rows were sound when they were read.", e);
        }
    }
}
