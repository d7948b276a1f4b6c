package dev.evenstep.replication.election;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Limits;
import dev.evenstep.entity.EntityLayout;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.replication.ViewSender;
import dev.evenstep.state.PartNumbers;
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
 * @param entities likewise
 * @param outcome why the game has stopped, if it has
 */
public record AuthorityCheckpoint(
        Snapshot snapshot,
        List<Bytes> parts,
        List<Bytes> entities,
        List<Told> effects,
        Optional<Ending.Reason> outcome) {
    /** An effect, and who hears it: a bit for spectators, and then one for each seat. */
    public record Told(Effect effect, BitSet audience) {
        private static final Codec<BitSet> AUDIENCE = Codec.bytes(Limits.SEATS / Byte.SIZE + 1)
                .map(bytes -> BitSet.valueOf(bytes.toArray()), set -> Bytes.of(set.toByteArray()));

        public static final Codec<Told> CODEC =
                Codec.record(f -> new Told(f.next(Told::effect, ValueCodec.EFFECT), f.next(Told::audience, AUDIENCE)));

        public static Told of(Effect effect, int seats, IntPredicate hears) {
            var audience = new BitSet();
            IntStream.rangeClosed(0, seats).filter(bit -> hears.test(bit - 1)).forEach(audience::set);
            return new Told(effect, audience);
        }

        public boolean isHeardBy(int seat) {
            return audience.get(seat + 1);
        }
    }

    private static final Ending.Reason[] OUTCOMES = {Ending.Reason.FINISHED, Ending.Reason.TICK_LIMIT};

    public static final Codec<AuthorityCheckpoint> CODEC = Codec.record(f -> new AuthorityCheckpoint(
            f.next(AuthorityCheckpoint::snapshot, Snapshot.CODEC),
            f.next(
                    AuthorityCheckpoint::parts,
                    Codec.bytes(PartNumbers.MAX_BYTES).list(Limits.PARTS)),
            f.next(
                    AuthorityCheckpoint::entities,
                    Codec.bytes(2 * EntityLayout.MAX_BYTES).list(AuthorityUpload.MAX_ENTITIES)),
            f.next(AuthorityCheckpoint::effects, Told.CODEC.list(ViewSender.MAX_EFFECTS)),
            f.next(AuthorityCheckpoint::outcome, Codec.choice(OUTCOMES).optional())));

    public AuthorityCheckpoint {
        Limits.check(
                "In elected mode, the size of the state in bytes",
                snapshot.state().size(),
                0,
                Limits.SNAPSHOT_BYTES);
    }

    AuthorityCheckpoint withoutEffects() {
        return new AuthorityCheckpoint(snapshot, parts, entities, List.of(), outcome);
    }
}
