package dev.evenstep.testkit;

import dev.evenstep.EntityGame;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.entity.EntityLayout;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.WordDeltaCodec;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Counts where the bytes of one member's views go: for entities by class and field, and for fixed parts by number. Give it to
 * {@link Machine#profile}.
 */
public final class ByteProfile {
    /**
     * The bytes of one field, over the whole run.
     *
     * @param field in brackets if it is none of the game's
     * @param updates how many entries of views had it
     */
    public record Row(String type, String field, double bytes, long updates) {}

    private record Key(String type, String field) {}

    private final Map<Key, Row> rows = new HashMap<>();
    private List<EntityLayout> layouts = List.of();

    /** It is empty at first. */
    public ByteProfile() {}

    /** The largest come first. What a packet has beside its entries, such as its headers and effects, is in none of them. */
    public List<Row> rows() {
        return rows.values().stream()
                .sorted(Comparator.comparingDouble(Row::bytes).reversed().thenComparing(row -> row.type + row.field))
                .toList();
    }

    HistoryListener listener(GameType<?> type) {
        return new HistoryListener() {
            @Override
            public void begin(Setup setup) {
                layouts =
                        type.create(setup) instanceof EntityGame game ? EntityLayout.allOf(game.entities()) : List.of();
            }

            @Override
            public void entry(int part, Supplier<byte[]> baseline, byte[] version, int codedBytes) {
                if (!PartNumbers.isEntity(part)) {
                    add("(parts)", "part " + part, codedBytes);
                } else if (version.length == 0) {
                    add("(entities)", "(removal)", codedBytes);
                } else {
                    addEntity(baseline.get(), version, codedBytes);
                }
            }
        };
    }

    private void addEntity(byte[] baseline, byte[] version, int codedBytes) {
        EntityLayout layout;
        try {
            layout = EntityLayout.of(version, layouts);
        } catch (MalformedException e) {
            throw new IllegalStateException(e);
        }
        var bytesByField = new HashMap<String, Double>();
        List<EntityLayout.Word> words = layout.words();
        for (int word = 0; word < words.size(); word++) {
            // The bit that says whether a word has changed is counted with the id.
            int bits = WordDeltaCodec.bits(baseline, version, word) - 1;
            if (bits > 0) {
                bytesByField.merge(words.get(word).name(), (double) bits / Byte.SIZE, Double::sum);
            }
        }
        bytesByField.forEach((field, bytes) -> add(layout.name(), field, bytes));
        add(
                layout.name(),
                "(id and mask)",
                codedBytes
                        - bytesByField.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum());
    }

    private void add(String type, String field, double bytes) {
        rows.merge(
                new Key(type, field),
                new Row(type, field, bytes, 1),
                (sum, one) -> new Row(type, field, sum.bytes + bytes, sum.updates + 1));
    }
}
