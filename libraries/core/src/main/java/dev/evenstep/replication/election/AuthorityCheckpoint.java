package dev.evenstep.replication.election;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.replication.ViewSender;
import dev.evenstep.state.Snapshot;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What an elected authority gives the room to keep: a state, with the effects since the last one. The room confirms both
 * or neither, so a successor neither loses an effect nor repeats one.
 *
 * @param parts those of its {@link AuthorityUpload}, for a match that ends here
 * @param outcome why the game has stopped, if it has
 */
public record AuthorityCheckpoint(
        Snapshot snapshot, List<Bytes> parts, List<Told> effects, Optional<Ending.Reason> outcome) {
    /** An effect, and who hears it: a bit for spectators, and then one for each seat. */
    public record Told(Effect effect, BitSet audience) {
        public static Told of(Effect effect, int seats, IntPredicate hears) {
            var audience = new BitSet();
            IntStream.rangeClosed(0, seats).filter(bit -> hears.test(bit - 1)).forEach(audience::set);
            return new Told(effect, audience);
        }

        public boolean isHeardBy(int seat) {
            return audience.get(seat + 1);
        }
    }

    public Bytes encode() {
        ByteWriter out = new ByteWriter().varint(snapshot.tick()).bytes(snapshot.state());
        out.list(parts, ByteWriter::bytes).list(effects, (o, told) -> {
            ValueCodec.write(o, told.effect(), snapshot.tick());
            o.bytes(Bytes.of(told.audience().toByteArray()));
        });
        out.bool(outcome.isPresent());
        outcome.ifPresent(reason -> out.bool(reason == Ending.Reason.TICK_LIMIT));
        return out.toBytes();
    }

    public static AuthorityCheckpoint decode(Bytes bytes) throws MalformedException {
        return ByteReader.whole(bytes.toArray(), in -> {
            var snapshot = new Snapshot(in.varint(Rules.NO_LIMIT), in.bytes(Limits.SNAPSHOT_BYTES));
            List<Bytes> parts = in.list(1 + Limits.PARTS, i -> i.bytes(Limits.VIEW_BYTES));
            List<Told> effects = in.list(ViewSender.MAX_EFFECTS, i -> {
                Effect effect = ValueCodec.effect(i, snapshot.tick());
                return new Told(
                        effect,
                        BitSet.valueOf(i.bytes(Limits.SEATS / Byte.SIZE + 1).toArray()));
            });
            Ending.Reason outcome = in.bool() ? in.bool() ? Ending.Reason.TICK_LIMIT : Ending.Reason.FINISHED : null;
            return new AuthorityCheckpoint(snapshot, parts, effects, Optional.ofNullable(outcome));
        });
    }
}
