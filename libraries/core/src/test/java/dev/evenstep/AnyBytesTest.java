package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/** Any bytes give a value or a typed error, without a hang or a large allocation. */
class AnyBytesTest {
    private static final byte[] REPLAY = Samples.replay();
    private static final List<byte[]> MESSAGES = DecoderFuzzTest.messages().toList();
    private static final List<byte[]> SCRIPTS = DecoderFuzzTest.scripts().toList();

    private interface Decoder {
        void decode(byte[] bytes) throws IOException;
    }

    /** Overwrites, inserts or cuts at a few places, favouring the bytes that make lengths large. */
    private static byte[] damage(byte[] valid, long seed) {
        var dice = new Dice(seed);
        byte[] bytes = valid.clone();
        for (int edits = 1 + dice.nextInt(4); edits > 0; edits--) {
            int at = dice.nextInt(bytes.length);
            if (dice.nextInt(4) == 0) {
                bytes = Arrays.copyOf(bytes, bytes.length + 4);
                System.arraycopy(bytes, at, bytes, at + 4, bytes.length - at - 4);
                Arrays.fill(bytes, at, at + 1 + dice.nextInt(4), (byte) 0xff);
            } else {
                bytes[at] = (byte) dice.nextLong();
            }
        }
        return dice.nextInt(8) == 0 ? Arrays.copyOf(bytes, dice.nextInt(bytes.length)) : bytes;
    }

    private static void allocatesUnder(int limit, Decoder decoder, byte[] bytes) throws IOException {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // The first run may load classes.
        decoder.decode(bytes);
        long before = threads.getCurrentThreadAllocatedBytes();
        decoder.decode(bytes);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(limit);
    }

    @Property(seed = "1", tries = 2000)
    void randomMessages(@ForAll @Size(max = 200) byte[] bytes) throws IOException {
        allocatesUnder(64 << 10, Hostile::message, bytes);
    }

    @Property(seed = "2", tries = 5000)
    void damagedMessages(@ForAll long seed) throws IOException {
        allocatesUnder(64 << 10, Hostile::message, damage(MESSAGES.get(Math.floorMod(seed, MESSAGES.size())), seed));
    }

    @Property(seed = "3", tries = 2000)
    void damagedReplays(@ForAll long seed) throws IOException {
        allocatesUnder(1 << 20, Hostile::replay, damage(REPLAY, seed));
    }

    @Property(seed = "4", tries = 600)
    void hostilePeers(@ForAll long seed) throws IOException {
        allocatesUnder(4 << 20, Hostile::peers, damage(SCRIPTS.get(Math.floorMod(seed, SCRIPTS.size())), seed));
    }
}
