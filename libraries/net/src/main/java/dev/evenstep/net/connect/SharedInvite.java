package dev.evenstep.net.connect;

import dev.evenstep.net.Invite;
import dev.evenstep.net.ServerAddress;
import java.util.Optional;

/** The invite that a guest passes on: the one that it was given, with all that it has since learnt of the room. Any thread may call it. */
final class SharedInvite {
    private volatile Invite invite;

    /** The pin of the host that was reached last; empty before the first. */
    private String reachedPin = "";

    private boolean roomHasMoved;

    SharedInvite(Invite given) {
        invite = given;
    }

    Invite get() {
        return invite;
    }

    /** The room has sent its member on to another node. */
    synchronized void roomMoved() {
        roomHasMoved = true;
    }

    /** A host has been accepted as {@code verified}, with the key of that {@code pin}. */
    synchronized void reached(ServerAddress verified, String pin) {
        // The node that a room has left is about to stop. Nodes that share a key share a name too, which outlasts any
        // of them.
        boolean isNewNode = roomHasMoved && !pin.equals(reachedPin);
        boolean isGivenHost = reachedPin.isEmpty()
                && verified.location().equals(invite.server().location());
        if (isNewNode || isGivenHost) {
            invite = invite.at(verified);
        }
        roomHasMoved = false;
        reachedPin = pin;
    }

    /** Throws {@link IllegalArgumentException} for a secret that no invite can hold. */
    synchronized void secret(String secret) {
        invite = new Invite(invite.server(), invite.code(), Optional.of(secret));
    }
}
