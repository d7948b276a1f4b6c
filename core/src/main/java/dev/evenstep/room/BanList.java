package dev.evenstep.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Hello;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Remembers who has been kicked from a room: each one's token, installation and ticket subject. */
final class BanList {
    /** Four for each of 4,096 kicks. Beyond that the oldest are forgotten. */
    private static final int MAX_IDS = 16_384;

    private static final int BYTES_FOR_AN_ID = 128;
    private static final int MAX_ID_BYTES = 32;

    private final Set<Bytes> ids = new LinkedHashSet<>();

    /** All by which a client can be known again. */
    static List<Bytes> idsOf(Hello hello, AuthResult pass) {
        var all = new ArrayList<>(hello.credentials().installationIds());
        all.add(hello.token());
        if (!pass.identity().isEmpty()) {
            all.add(Bytes.of(pass.identity().getBytes(UTF_8)).sha256());
        }
        return List.copyOf(all);
    }

    void add(List<Bytes> kicked) {
        ids.addAll(kicked);
        while (ids.size() > MAX_IDS) {
            ids.remove(ids.iterator().next());
        }
    }

    boolean includesAny(List<Bytes> newcomer) {
        return newcomer.stream().anyMatch(ids::contains);
    }

    long bytes() {
        return (long) ids.size() * BYTES_FOR_AN_ID;
    }

    void pack(ByteWriter out) {
        out.list(List.copyOf(ids), ByteWriter::bytes);
    }

    static List<Bytes> unpackIds(ByteReader in) throws MalformedException {
        return in.list(MAX_IDS, i -> i.bytes(MAX_ID_BYTES));
    }
}
