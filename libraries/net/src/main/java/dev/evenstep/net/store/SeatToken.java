package dev.evenstep.net.store;

import dev.evenstep.Bytes;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The secret that names a guest to its room, which a player's next process inherits if this one dies. */
public final class SeatToken {
    static final int BYTES = 16;

    private final @Nullable Home home;
    private final boolean player;

    /** The room at each server that has a right to the token, until the file says so. */
    private final List<Invite> invites = new ArrayList<>();

    private volatile Bytes bytes = random();
    private boolean inherited;
    private @Nullable TokenFile file;

    /**
     * A player's is the one that a dead process has left in {@code home} for this room, or else new. A spectator takes over nobody's seat, but
     * its token is stored all the same, since it may be given one. Without a home, as in a load test, nothing is stored.
     */
    public SeatToken(Invite invite, @Nullable Home home, boolean player) {
        this.home = home;
        this.player = player;
        inherit(invite);
        share(invite);
    }

    /** One that a room knows already. */
    public SeatToken(Invite invite, Home home, Bytes known) {
        this(invite, home, false);
        bytes = known;
    }

    /** Whether it belongs to a home, and so to an installation. */
    public boolean isKept() {
        return home != null;
    }

    public Bytes bytes() {
        return bytes;
    }

    /** Before any room has let this process in: becomes the token that a dead one used there, and says whether it did. */
    public synchronized boolean inherit(Invite invite) {
        Optional<TokenFile> left =
                player && !inherited && home != null ? TokenFile.inherit(home, invite) : Optional.empty();
        if (left.isPresent()) {
            release(false, true);
            file = left.get();
            bytes = file.token();
            inherited = true;
            invites.clear();
        }
        return left.isPresent();
    }

    /** The next process may show the token to that server too. */
    public synchronized void share(Invite invite) {
        invites.add(invite);
    }

    /** Where the room may be by now, latest first, as far as an earlier process knew. */
    public synchronized List<String> laterHosts() {
        return file == null ? List.of() : file.laterHosts();
    }

    /** The next process is to try that host too, should its invite's be gone. */
    public synchronized void addLaterHost(String address) {
        try {
            if (file != null) {
                file.addLaterHost(address);
            }
        } catch (IOException e) {
            // As in store().
        }
    }

    public static Bytes random() {
        var bytes = new byte[BYTES];
        new SecureRandom().nextBytes(bytes);
        return Bytes.of(bytes);
    }

    /** Call it before the room hears the token. A join that never reaches a room thus leaves no file. */
    public synchronized void store() {
        try {
            if (file == null && home != null) {
                file = TokenFile.create(home, invites.get(0), bytes);
            }
            for (; file != null && !invites.isEmpty(); invites.remove(0)) {
                file.add(invites.get(0));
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
    public synchronized void release(boolean admitted, boolean parted) {
        if (file != null) {
            file.release(parted && (admitted || !inherited));
        }
    }
}
