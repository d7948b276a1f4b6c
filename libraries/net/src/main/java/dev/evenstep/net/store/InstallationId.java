package dev.evenstep.net.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.encoders.Hex;

/**
 * Derives the ids by which a room knows this installation again after a kick. Each is an HMAC of the room's code and of who
 * its host is, under a secret that never leaves the home. So the ids that two servers get have nothing in common.
 *
 * <pre>
 * version 1
 * THE SECRET, IN 32 HEXADECIMAL DIGITS
 * </pre>
 */
public final class InstallationId {
    private static final String NAME = "installation";
    private static final String ALGORITHM = "HmacSHA256";

    private InstallationId() {}

    /** One id is for the host's key, which holds at any of its addresses. One is for its address, which outlasts a new key. */
    public static List<Bytes> forRoom(Home home, Invite invite, String pin) {
        String location = invite.server().location();
        return forRoom(home, invite.code(), List.of("key " + pin, "address " + location));
    }

    /** One id for each of the names that the room's host goes by. */
    public static List<Bytes> forRoom(Home home, RoomCode code, List<String> hosts) {
        try {
            var file = new HomeFile(home, NAME);
            byte[] secret = file.read().orElse(new byte[0]);
            var mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.length > 0 ? secret : create(file), ALGORITHM));
            return hosts.stream()
                    .map(host -> Bytes.of(mac.doFinal((code + " " + host).getBytes(UTF_8)))
                            .slice(0, MessageCodec.KEY_BYTES))
                    .toList();
        } catch (IOException e) {
            // A home that cannot be written is a new installation at each start.
            return List.of();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + ALGORITHM + ".", e);
        }
    }

    private static byte[] create(HomeFile file) throws IOException {
        String fresh = "version 1\n" + Hex.toHexString(SeatToken.random().toArray()) + "\n";
        return file.update(
                present -> present.filter(content -> content.length > 0).orElse(fresh.getBytes(US_ASCII)));
    }
}
