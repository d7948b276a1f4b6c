package dev.evenstep.server.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.protocol.DatagramHeader;
import java.util.HashMap;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinkTableTest {
    private final LinkTable<String> table = new LinkTable<>();

    @Test
    void everyLinkIsStillFoundAfterTheTableHasGrown() {
        var random = new Random(1);
        var claimed = new HashMap<Integer, String>();
        int draws = 0;
        for (; claimed.size() < 20_000; draws++) {
            int id = random.nextInt(1 << DatagramHeader.LINK_ID_BITS);
            if (table.claim(id, "room " + id)) {
                claimed.put(id, "room " + id);
            }
        }
        assertThat(draws).isLessThan(2 * claimed.size());
        assertThat(table.size()).isEqualTo(claimed.size());
        claimed.forEach((id, room) -> assertThat(table.find(id)).isEqualTo(room));
    }

    @Test
    void anIdWithTheSameSlotIsRefusedAndFindsNothing() {
        int sameSlot = 7 + (1 << 20);
        assertThat(table.claim(7, "first")).isTrue();
        assertThat(table.claim(7, "second")).isFalse();
        assertThat(table.claim(sameSlot, "second")).isFalse();
        assertThat(table.find(sameSlot)).isNull();

        table.release(7, "second");
        table.release(sameSlot, "first");
        assertThat(table.find(7)).isEqualTo("first");

        table.release(7, "first");
        assertThat(table.find(7)).isNull();
        assertThat(table.claim(sameSlot, "second")).isTrue();
        assertThat(table.size()).isOne();
    }
}
