package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.internal.PagedBytes;
import dev.evenstep.state.StateFieldDump;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MemoryTest {
    @Property(seed = "1", tries = 100)
    void itIsAPlainArrayThatCanGoBackToAnyMarkAndHashesByContent(@ForAll long seed) {
        var dice = new Dice(seed);
        int size = 8 + dice.nextInt(6 * Memory.PAGE_BYTES);
        var memory = new Memory(size);
        var plain = ByteBuffer.allocate(size);
        var marked = new TreeMap<Long, byte[]>();
        for (long step = 0; step < 100; step++) {
            // Near a page's edge, half of the time.
            int at = Math.min(
                    size - 8,
                    dice.nextInt(2) == 0
                            ? dice.nextInt(size)
                            : Math.max(0, dice.nextInt(7) * Memory.PAGE_BYTES - dice.nextInt(8)));
            Long earlier = marked.floorKey((long) dice.nextInt((int) step + 1));
            switch (dice.nextInt(8)) {
                case 0 -> {
                    PagedBytes.of(memory).mark(step);
                    marked.put(step, plain.array().clone());
                }
                case 1 -> {
                    if (earlier != null) {
                        PagedBytes.of(memory).undoTo(earlier);
                        plain.put(0, marked.get(earlier));
                        marked.tailMap(earlier, false).clear();
                    }
                }
                case 2 -> {
                    long oldest = step - dice.nextInt(60);
                    PagedBytes.of(memory).forgetBefore(oldest);
                    marked.headMap(oldest).clear();
                }
                case 3 -> {
                    var fresh = new Memory(size);
                    fresh.put(0, plain.array(), 0, size);
                    assertThat(memory.hash()).isEqualTo(fresh.hash());
                    fresh.put(at, (byte) (fresh.get(at) ^ 1 << dice.nextInt(8)));
                    assertThat(memory.hash()).isNotEqualTo(fresh.hash());
                }
                default -> {
                    long value = dice.nextLong();
                    memory.putLong(at, value);
                    plain.putLong(at, value);
                }
            }
            var contents = new byte[size];
            memory.get(0, contents, 0, size);
            assertThat(contents).isEqualTo(plain.array());
        }
    }

    @Test
    void smallNumbersAtTheStartsOfPagesGiveDifferentHashes() {
        var hashes = new HashSet<Long>();
        for (int values = 0; values < 4096; values++) {
            var memory = new Memory(4 * Memory.PAGE_BYTES);
            for (int page = 0; page < 4; page++) {
                memory.putLong(page * Memory.PAGE_BYTES, (values >> (3 * page)) & 7);
            }
            hashes.add(memory.hash());
        }

        assertThat(hashes).hasSize(4096);
    }

    @Test
    void aWriteBeyondItsSizeIsRefusedThoughItsLastPageHasRoom() {
        assertThatThrownBy(() -> new Memory(10).putInt(7, 1)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aDifferenceIsNamedByPageAndOffset() {
        var here = new Memory(10_000);
        var there = new Memory(10_000);
        there.put(5000, (byte) 7);

        assertThat(new StateFieldDump(f -> f.memory("ram", here))
                        .differences(new StateFieldDump(f -> f.memory("ram", there))))
                .containsExactly("ram@4096[904]: here 0, there 7");
    }

    @Test
    void aListingHasOneHashForEachPage() {
        var ram = new Memory(64 * Memory.PAGE_BYTES);
        List<String> before = new StateFieldDump(f -> f.memory("ram", ram)).lines(100);
        ram.put(200_000, (byte) 7);

        assertThat(new StateFieldDump(f -> f.memory("ram", ram)).lines(100))
                .hasSize(64)
                .filteredOn(line -> !before.contains(line))
                .singleElement()
                .asString()
                .startsWith("ram@196608[0..4095] = hash ");
    }

    @Test
    void aLongFieldLeavesRoomForThoseAfterIt() {
        var fields = new StateFieldDump(f -> {
            f.memory("ram", new Memory(9 * Memory.PAGE_BYTES));
            f.int32("score", 3);
        });

        assertThat(fields.lines(4)).hasSize(5).endsWith("score = 3", "... and more");
        assertThat(fields.differences(new StateFieldDump(f -> {}), 4))
                .hasSize(5)
                .endsWith("score: here 3, there absent", "... and more");
    }
}
