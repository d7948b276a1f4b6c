package dev.evenstep.net;

import dev.evenstep.Bytes;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The secret that names a guest to its room, which a player's next process inherits if this one dies. */
final class SeatToken {
    static final int BYTES = 16;

    final Bytes bytes;

    private final Invite invite;
    private final @Nullable Home home;
    private final boolean inherited;
    private @Nullable TokenFile file;

    private SeatToken(Invite invite, @Nullable Home home, Optional<TokenFile> left) {
        this.invite = invite;
        this.home = home;
        inherited = left.isPresent();
        file = left.orElse(null);
        bytes = left.map(TokenFile::token).orElseGet(SeatToken::random);
    }

    /** The token that a dead process has left in {@code home} for this room, or else a new one. */
    static SeatToken ofPlayer(Invite invite, Home home) {
        return new SeatToken(invite, home, TokenFile.inherit(home, invite));
    }

    /** A token that is never stored: for a load test, which has no seat to come back to. */
    static SeatToken unkept(Invite invite) {
        return new SeatToken(invite, null, Optional.empty());
    }

    /** A spectator takes over nobody's seat. Its token is stored all the same, since it may be given one. */
    static SeatToken ofSpectator(Invite invite, Home home) {
        return new SeatToken(invite, home, Optional.empty());
    }

    static Bytes random() {
        var bytes = new byte[BYTES];
        new SecureRandom().nextBytes(bytes);
        return Bytes.of(bytes);
    }

    /** Call it before the room hears the token. A join that never reaches a room thus leaves no file. */
    void store() {
        try {
            if (file == null && home != null) {
                file = TokenFile.create(home, invite, bytes);
            }
        } catch (IOException e) {
            // The match can be played all the same. Only a restart would lose the seat.
        }
    }

    /**
     * Deletes the file if the token has no seat any more, and otherwise leaves it to the next process.
     *
     * @param admitted whether the room let this process in; if not, it may still keep an earlier one's seat
     * @param parted whether the room is known to be done with this process
     */
    void release(boolean admitted, boolean parted) {
        if (file != null) {
            file.release(parted && (admitted || !inherited));
        }
    }
}
