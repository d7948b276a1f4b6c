package dev.evenstep.testkit.determinism;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.state.StateCodec;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Plays recorded matches again on another runtime, such as a second JVM or a browser, and reads its answer. That is empty if all went as
 * recorded, and otherwise tells of the first difference:
 *
 * <pre>
 * varint  the match's index
 * varint  the ticks that were played
 * bytes   what the last of them did, in UTF-8
 * bytes   the state
 * </pre>
 */
public final class MatchRepeater {
    private static final int RESTORE_INTERVAL = 100;

    /** {@code when} names the tick and the match, and {@code details} the fields. */
    record Difference(String when, List<String> details) {}

    private MatchRepeater() {}

    static byte[] question(List<RecordedMatch> matches) {
        var out = new ByteWriter();
        matches.forEach(match -> match.write(out));
        return out.toBytes().toArray();
    }

    /** Runs on the other runtime, so it calls only what TeaVM has. With {@code restores} it also tries that runtime's saving and loading. */
    public static byte[] answer(GameType<?> type, byte[] question, boolean restores) throws MalformedException {
        var in = new ByteReader(question);
        var answer = new ByteWriter();
        for (int index = 0; in.remaining() > 0 && answer.size() == 0; index++) {
            RecordedMatch match = RecordedMatch.read(in);
            GameRunner<?> runner = new GameRunner<>(type, match);
            if (runner.digest() != match.digests.get(0) || !follows(runner, match.rows.size(), restores)) {
                answer.varint(index)
                        .varint(runner.ticks())
                        .bytes(Bytes.of(runner.deeds().getBytes(UTF_8)));
                answer.bytes(new StateCodec().save(runner.game()));
            }
        }
        return answer.toBytes().toArray();
    }

    private static boolean follows(GameRunner<?> runner, int end, boolean restores) {
        while (runner.follows(Math.min(end, runner.ticks() + RESTORE_INTERVAL))) {
            if (runner.ticks() == end) {
                return true;
            } else if (restores && runner.canBeSaved()) {
                runner.rollBackAndReload();
            }
        }
        return false;
    }

    static Optional<Difference> read(GameType<?> type, List<RecordedMatch> matches, byte[] answer)
            throws MalformedException {
        if (answer.length == 0) {
            return Optional.empty();
        }
        var in = new ByteReader(answer);
        RecordedMatch match = matches.get(in.varint());
        int ticks = in.varint();
        String deeds = new String(in.bytes(Limits.STATE_BYTES).toArray(), UTF_8);
        Game there = type.create(match.setup);
        new StateCodec()
                .load(there, ByteBuffer.wrap(in.bytes(Limits.STATE_BYTES).toArray()));
        return Optional.of(new Difference(
                match.when(ticks), new GameRunner<>(type, match).playTo(ticks).differences(there, deeds)));
    }
}
