package dev.evenstep.lobby;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Serializer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Remembers who has been kicked from a room: each one's token, installation and ticket subject. */
public final class BanList {
    /** Four for each of 4,096 kicks. Beyond that the oldest are forgotten. */
    private static final int MAX_IDS = 16_384;

    private static final int BYTES_FOR_AN_ID = 128;

    private final Set<Bytes> ids = new LinkedHashSet<>();

    /** All by which a client can be known again. */
    static List<Bytes> idsOf(Hello hello, AuthResult auth) {
        var all = new ArrayList<>(hello.credentials().installationIds());
        all.add(hello.token().sha256());
        if (!auth.identity().isEmpty()) {
            all.add(Bytes.of(auth.identity().getBytes(UTF_8)).sha256());
        }
        return List.copyOf(all);
    }

    public void add(Member kicked) {
        ids.addAll(kicked.banIds());
        while (ids.size() > MAX_IDS) {
            ids.remove(ids.iterator().next());
        }
    }

    boolean includesAny(List<Bytes> newcomer) {
        return newcomer.stream().anyMatch(ids::contains);
    }

    public long bytes() {
        return (long) ids.size() * BYTES_FOR_AN_ID;
    }

    void serialize(Serializer io) throws MalformedException {
        io.elements(ids, Codec.BYTES);
    }
}
