package dev.evenstep.testkit.determinism;

import dev.evenstep.Bytes;
import dev.evenstep.InputFormat;
import dev.evenstep.Setup;
import dev.evenstep.input.Command;
import dev.evenstep.input.CommandLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ValueCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** A match as it was first played: its setup, its rows, and a digest of what each tick did. */
final class RecordedMatch {
    private static final Codec<List<Command>> COMMANDS = Command.CODEC.list(Integer.MAX_VALUE);

    final Setup setup;

    /** A cell is empty while its seat is away. */
    final List<List<Optional<Bytes>>> rows = new ArrayList<>();

    /** Those that the game's bots gave. */
    final CommandLog commands = new CommandLog();

    /** By the number of ticks played, from 0. */
    final List<Long> digests = new ArrayList<>();

    /** How often any copy of the game has been stepped on it. */
    final AtomicLong steps = new AtomicLong();

    RecordedMatch(Setup setup) {
        this.setup = setup;
    }

    void write(ByteWriter out) {
        ValueCodec.SETUP.write(out, setup);
        COMMANDS.write(out, commands.between(0, Integer.MAX_VALUE)).varint(rows.size());
        digests.forEach(out::i64);
        rows.stream()
                .flatMap(List::stream)
                .forEach(cell -> out.varint(cell.isPresent() ? 1 : 0).bytes(cell.orElse(Bytes.EMPTY)));
    }

    static RecordedMatch read(ByteReader in) throws MalformedException {
        var recordedMatch = new RecordedMatch(ValueCodec.SETUP.read(in));
        COMMANDS.read(in).forEach(recordedMatch.commands::add);
        int ticks = in.varint();
        while (recordedMatch.digests.size() <= ticks) {
            recordedMatch.digests.add(in.i64());
        }
        while (recordedMatch.rows.size() < ticks) {
            var row = new ArrayList<Optional<Bytes>>();
            while (row.size() < recordedMatch.setup.seats()) {
                boolean present = in.varint() == 1;
                row.add(Optional.of(in.bytes(InputFormat.MAX_BYTES)).filter(cell -> present));
            }
            recordedMatch.rows.add(row);
        }
        return recordedMatch;
    }

    /** Says which tick of which match is meant, after {@code ticks} were played. */
    String when(int ticks) {
        return (ticks == 0 ? "before the first tick" : "on tick " + (ticks - 1)) + " (rule "
                + setup.rules().variant() + ", " + setup.seats() + (setup.seats() == 1 ? " seat" : " seats") + ", seed "
                + setup.seed() + ")";
    }
}
