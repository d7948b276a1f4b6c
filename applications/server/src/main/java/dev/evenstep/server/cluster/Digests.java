package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.protocol.ValueCodec;
import java.util.HexFormat;

/** Gives short names by which the directory can recognise a thing without holding it. */
public final class Digests {
    private static final int BYTES = 12;

    private Digests() {}

    public static String of(GameInfo game) {
        return of(ValueCodec.GAME.encode(game));
    }

    public static String of(String secret) {
        return of(Bytes.of(secret.getBytes(UTF_8)));
    }

    public static String of(Bytes content) {
        return HexFormat.of().formatHex(content.sha256().toArray(), 0, BYTES);
    }
}
