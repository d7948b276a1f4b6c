package dev.evenstep.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Late;
import dev.evenstep.State;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StateCodecTest {
    private static final class Everything implements State {
        boolean flag;
        int count;
        long big;
        float speed;
        double mass;
        String label = "";
        Late choice = Late.WAIT;
        final boolean[] flags = new boolean[2];
        final byte[] bytes = new byte[3];
        final short[] shorts = new short[2];
        final int[] ints = new int[2];
        final long[] longs = new long[2];
        final float[] floats = new float[2];
        final double[] doubles = new double[2];
        final Dice nested = new Dice(0);
        final Dice[] several = {new Dice(0)};
        final List<Everything> children = new ArrayList<>();

        static Everything random(Dice dice, int depth) {
            var e = new Everything();
            e.flag = e.flags[1] = dice.nextInt(2) == 0;
            e.count = e.ints[1] = (int) dice.nextLong();
            e.big = e.longs[1] = dice.nextLong();
            e.speed = e.floats[1] = (float) dice.nextDouble();
            e.mass = e.doubles[1] = dice.nextDouble();
            e.label = "é\ud83d".repeat(dice.nextInt(4));
            e.choice = dice.nextInt(2) == 0 ? Late.WAIT : Late.FILL;
            e.bytes[2] = (byte) dice.nextLong();
            e.shorts[1] = (short) dice.nextLong();
            e.nested.reseed(dice.nextLong());
            e.several[0].reseed(dice.nextLong());
            IntStream.range(0, dice.nextInt(depth + 1)).forEach(i -> e.children.add(random(dice, depth - 1)));
            return e;
        }

        @Override
        public void fields(Fields f) {
            flag = f.bool("flag", flag);
            count = f.int32("count", count);
            big = f.int64("big", big);
            speed = f.float32("speed", speed);
            mass = f.float64("mass", mass);
            label = f.string("label", label);
            choice = f.choice("choice", choice, Late.values());
            f.bools("flags", flags);
            f.bytes("bytes", bytes);
            f.shorts("shorts", shorts);
            f.ints("ints", ints);
            f.longs("longs", longs);
            f.floats("floats", floats);
            f.doubles("doubles", doubles);
            f.object("nested", nested);
            f.objects("several", several);
            f.list("children", children, Everything::new);
        }
    }

    @Property(seed = "1", tries = 100)
    void loadingTurnsAnyStateIntoTheSavedOne(@ForAll long seed) {
        var dice = new Dice(seed);
        Everything saved = Everything.random(dice, 3);
        Everything other = Everything.random(dice, 3);
        assertThat(new StateHash().of(other)).isNotEqualTo(new StateHash().of(saved));

        var codec = new StateCodec();
        codec.load(other, codec.save(saved, ByteBuffer.allocate(0)));

        assertThat(other).usingRecursiveComparison().isEqualTo(saved);
        assertThat(new StateHash().of(other)).isEqualTo(new StateHash().of(saved));
    }

    @Test
    void everyNanHashesAlike() {
        var hash = new StateHash();

        assertThat(hash.of(f -> f.float32("x", Float.intBitsToFloat(0xffc00001))))
                .isEqualTo(hash.of(f -> f.float32("x", Float.NaN)));
    }

    @Test
    void everyBitAndTheLengthCount() {
        var hashes = new HashSet<Long>();
        for (int bit = 0; bit < 8 * 21; bit++) {
            var bytes = new byte[21];
            bytes[bit / 8] = (byte) (1 << bit % 8);
            var zeros = new byte[bit];
            hashes.add(new StateHash().of(f -> f.bytes("x", bytes)));
            hashes.add(new StateHash().of(f -> f.bytes("x", zeros)));
        }

        assertThat(hashes).hasSize(2 * 8 * 21);
    }
}
