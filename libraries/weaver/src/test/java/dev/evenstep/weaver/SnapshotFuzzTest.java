package dev.evenstep.weaver;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** A target for Jazzer, which needs its native agent. docs/testing.md says how to fuzz it. */
@Tag("system")
class SnapshotFuzzTest {
    private static final List<String> GAMES = List.of("Menagerie", "AshleyShooter", "Pictures", "Dyn4jStack");

    @TempDir
    static Path folder;

    private static WovenSamples samples;

    @BeforeAll
    static void weave() throws IOException {
        samples = WovenSamples.weave(folder);
    }

    private static SampleRun run(int game) {
        return new SampleRun(samples.type(GAMES.get(Math.floorMod(game, GAMES.size()))), 1);
    }

    /** Each is a game's index, and then its graph without the length before it. */
    static Stream<byte[]> graphs() {
        return IntStream.range(0, 4 * GAMES.size()).mapToObj(index -> {
            byte[] snapshot = run(index).play(50 * (index / GAMES.size())).snapshot();
            int length = ByteBuffer.wrap(snapshot).getInt();
            return ByteBuffer.allocate(1 + length)
                    .put((byte) index)
                    .put(snapshot, Integer.BYTES, length)
                    .array();
        });
    }

    @MethodSource("graphs")
    @FuzzTest(maxDuration = "5m")
    @Timeout(20)
    void graph(byte[] bytes) {
        if (bytes != null && bytes.length > 0) {
            int length = bytes.length - 1;
            SampleRun.acceptsUntrusted(
                    () -> run(bytes[0]),
                    ByteBuffer.allocate(Integer.BYTES + length)
                            .putInt(length)
                            .put(bytes, 1, length)
                            .array());
        }
    }
}
