package dev.evenstep.replay;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A replay in memory, with its rows still packed. Whatever comes before any damage can be played. */
public final class Replay {
    static final int MAX_MESSAGE = 300;

    private final GameInfo game;
    private final Setup setup;
    private final NavigableMap<Integer, Bytes> rowsByTick = new TreeMap<>();
    private final Map<Integer, Long> hashes = new HashMap<>();
    private int ticks;
    private @Nullable Ending ending;
    private @Nullable String damage;

    private Replay(GameInfo game, Setup setup) {
        this.game = game;
        this.setup = setup;
        game.check(setup.rules());
    }

    /** Reads all of {@code in}. Throws {@link BadReplay} if not even the header is sound. */
    public static Replay read(InputStream in) throws IOException {
        Framing.readStart(in);
        Replay replay;
        try {
            Framing.Block header = Framing.read(in)
                    .filter(block -> block.type() == Framing.HEADER)
                    .orElseThrow(() -> new Malformed("it has no header"));
            replay = Reader.whole(header.content().toArray(), Replay::header);
        } catch (Malformed e) {
            throw new BadReplay("is damaged at its start: " + e.getMessage());
        }
        var log = new Log(replay.game, replay.setup.seats());
        try {
            for (var block = Framing.read(in); block.isPresent(); block = Framing.read(in)) {
                replay.add(block.get(), log);
            }
        } catch (Malformed e) {
            replay.damage = "is damaged after tick " + replay.ticks + ": " + e.getMessage();
        }
        return replay;
    }

    private static Replay header(Reader in) throws Malformed {
        GameInfo game = Values.game(in);
        return new Replay(
                game,
                new Setup(
                        Values.rules(in),
                        in.i64(),
                        in.bytes(Limits.SETUP_BYTES),
                        in.list(
                                Limits.SEATS,
                                i -> new Setup.Player(i.text(Limits.NAME_CHARACTERS), i.bytes(Limits.SETUP_BYTES)))));
    }

    private void add(Framing.Block block, Log log) throws Malformed {
        var in = new Reader(block.content().toArray());
        if (ending != null) {
            throw new Malformed("there is more after the end");
        } else if (block.type() == Framing.ROWS) {
            int end = unpack(in, ticks, log);
            rowsByTick.put(ticks, block.content());
            ticks = end;
        } else if (block.type() == Framing.HASH) {
            hashes.put(expect(in, ticks), in.i64());
        } else if (block.type() == Framing.END) {
            ending = new Ending(in.choice(Ending.Reason.values()), expect(in, ticks), in.i64(), in.text(MAX_MESSAGE));
        } else {
            throw new Malformed("a block is of an unknown type");
        }
        in.end();
    }

    private static int unpack(Reader in, int from, Log log) throws Malformed {
        int end = new Spans(log).read(in, log.allSeats(), expect(in, from), Rules.NO_LIMIT, true);
        if (end == from || end != log.end()) {
            throw new Malformed("a block has incomplete rows");
        }
        return end;
    }

    private static int expect(Reader in, int tick) throws Malformed {
        if (in.varint() != tick) {
            throw new Malformed("a block is missing or out of order");
        }
        return tick;
    }

    public GameInfo game() {
        return game;
    }

    public Setup setup() {
        return setup;
    }

    /** How many rows can be played. */
    public int ticks() {
        return ticks;
    }

    /** Empty if the recording stopped before the match did. */
    public Optional<Ending> ending() {
        return Optional.ofNullable(ending);
    }

    /** What is wrong with the file after {@link #ticks}, if anything, worded as a {@link BadReplay} is. */
    public Optional<String> damage() {
        return Optional.ofNullable(damage);
    }

    /** The recorded hash of the state after {@code tick} ticks, if there is one. */
    OptionalLong hash(int tick) {
        Long hash = ending != null && tick == ticks ? Long.valueOf(ending.hash()) : hashes.get(tick);
        return hash == null ? OptionalLong.empty() : OptionalLong.of(hash);
    }

    /** Adds the next block of rows to {@code log}, which has all before them. */
    void feed(Log log) {
        try {
            unpack(new Reader(requireNonNull(rowsByTick.get(log.end())).toArray()), log.end(), log);
        } catch (Malformed e) {
            throw new IllegalStateException("These rows were sound when they were read.", e);
        }
    }
}
