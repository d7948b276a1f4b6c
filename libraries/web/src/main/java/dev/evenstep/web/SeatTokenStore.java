package dev.evenstep.web;

import dev.evenstep.Bytes;
import dev.evenstep.RoomCode;
import dev.evenstep.protocol.MessageCodec;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.typedarrays.Int8Array;

/**
 * Keeps the token of the latest room, by which a member comes back to its seat. The tab's own storage has it for a reload. The browser's has
 * it for a new tab, which takes it only if the old one has stopped using it. Both hold one line:
 *
 * <pre>
 * 1 ROOM TOKEN-IN-BASE64 MILLISECONDS-AT-ITS-LAST-USE
 * </pre>
 */
final class SeatTokenStore {
    private static final String VERSION = "1";
    private static final String TAB = "sessionStorage";
    private static final String BROWSER = "localStorage";
    private static final long MARK_INTERVAL_MILLIS = 1000;
    private static final long ABANDONED_AFTER_MILLIS = 3000;

    private final String room;
    private final Bytes token;
    private long markedAt;

    private SeatTokenStore(String room, Bytes token) {
        this.room = room;
        this.token = token;
    }

    static SeatTokenStore claim(HostUrl host, RoomCode code) {
        String room = host.folder() + code;
        Bytes token = stored(TAB, room, Long.MAX_VALUE)
                .or(() -> stored(BROWSER, room, System.currentTimeMillis() - ABANDONED_AFTER_MILLIS))
                .orElseGet(() -> Bytes.of(random(MessageCodec.KEY_BYTES).copyToJavaArray()));
        return new SeatTokenStore(room, token);
    }

    private static Optional<Bytes> stored(String storage, String room, long usedBefore) {
        String line = String.valueOf(read(storage));
        String head = VERSION + " " + room + " ";
        int lastSpace = line.lastIndexOf(' ');
        try {
            if (!line.startsWith(head)
                    || lastSpace < head.length()
                    || Long.parseLong(line.substring(lastSpace + 1)) >= usedBefore) {
                return Optional.empty();
            }
            Bytes token = Bytes.of(Base64.getDecoder().decode(line.substring(head.length(), lastSpace)));
            return Optional.of(token).filter(whole -> whole.size() == MessageCodec.KEY_BYTES);
        } catch (IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    Bytes token() {
        return token;
    }

    void markInUse() {
        long now = System.currentTimeMillis();
        if (Math.abs(now - markedAt) >= MARK_INTERVAL_MILLIS) {
            markedAt = now;
            String line = VERSION + " " + room + " " + Base64.getEncoder().encodeToString(token.toArray()) + " " + now;
            write(TAB, line);
            write(BROWSER, line);
        }
    }

    @JSBody(params = "count", script = "return crypto.getRandomValues(new Int8Array(count));")
    private static native Int8Array random(int count);

    // A browser that blocks storage throws, and each reload is then a new member.
    @JSBody(
            params = "storage",
            script = "try { return window[storage].getItem('evenstep.seat'); } catch (e) { return null; }")
    private static native @Nullable String read(String storage);

    @JSBody(
            params = {"storage", "line"},
            script = "try { window[storage].setItem('evenstep.seat', line); } catch (e) {}")
    private static native void write(String storage, String line);
}
