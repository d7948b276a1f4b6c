package dev.evenstep.net.connect;

import dev.evenstep.net.ServerAddress;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import java.net.InetAddress;
import java.util.Optional;

/**
 * Follows redirections, for a guest and for a single request alike. It says which server is dialled next, bounds how often one
 * server may send a client on to another, and where to. Any thread may call it.
 */
final class RedirectTracker {
    private static final int MAX_IN_A_ROW = 8;
    private static final long NO_ATTEMPT = -1;

    private final String givenByUser;

    /** The machine of the server that the user gave, once that has answered. */
    private Optional<InetAddress> firstMachine = Optional.empty();

    private ServerAddress given;
    private ServerAddress current;
    private int inARow;

    /** The server that the user gave has just sent it on, and would only do so again. */
    private boolean justSent;

    /** How many bytes of datagrams had come when the latest attempt began, unless that has worked. */
    private long heardBefore = NO_ATTEMPT;

    /**
     * @param hasRoom whether the room was last known to be {@code there}
     * @param ifGone whom to ask where the room is now
     */
    record Attempt(ServerAddress there, boolean hasRoom, Optional<ServerAddress> ifGone) {}

    RedirectTracker(ServerAddress given) {
        givenByUser = given.location();
        this.given = given;
        current = given;
    }

    synchronized ServerAddress current() {
        return current;
    }

    /** Returns where to go, unless that names no key, and so would let any pass, or there have been too many redirections. */
    synchronized ServerAddress follow(Redirect redirect) throws MalformedException {
        if (++inARow > MAX_IN_A_ROW) {
            throw new MalformedException("one redirection after another");
        }
        ServerAddress to = parse(redirect.address())
                .orElseThrow(() -> new MalformedException("a redirection to no valid address and key"));
        justSent = current.location().equals(given.location());
        current = to;
        return to;
    }

    /** Goes on at a server that {@code namedBy} once named. That machine limits where it may be, as for any redirection. */
    synchronized void goOnAt(ServerAddress server, InetAddress namedBy) {
        current = server;
        firstMachine = firstMachine.or(() -> Optional.of(namedBy));
    }

    /** An address that a host has named; empty unless it is valid and names a key. */
    static Optional<ServerAddress> parse(String address) {
        try {
            return Optional.of(ServerAddress.parse(address)).filter(to -> !to.equals(to.withoutKey()));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The server that the user gave is never asked again. */
    synchronized void forgetGiven() {
        given = current;
    }

    synchronized void onAdmitted() {
        inARow = 0;
    }

    /** A member's room may have left a node while the member could not be told. {@code heard} counts its datagrams' bytes. */
    synchronized Attempt next(boolean member, long heard) {
        // While its node is down, a member may be sent there again each time that it asks.
        if (member && heardBefore != NO_ATTEMPT) {
            inARow = 0;
        }
        boolean mayAskAgain = member && !justSent && !current.location().equals(given.location());
        // A machine that is switched off refuses nothing. While datagrams come, though, the room is where it was.
        boolean silent = mayAskAgain && heard == heardBefore;
        justSent = false;
        heardBefore = silent ? NO_ATTEMPT : heard;
        Optional<ServerAddress> ifGone = mayAskAgain && !silent ? Optional.of(given) : Optional.empty();
        return new Attempt(silent ? given : current, !silent, ifGone);
    }

    /** The machine on whose word {@code server} would be dialled; empty if that is the user's own word. */
    synchronized Optional<InetAddress> senderTo(ServerAddress server) {
        return server.location().equals(givenByUser) ? Optional.empty() : firstMachine;
    }

    /** An attempt has worked. {@code verified} names the key or the authority that alone is accepted there from now on. */
    synchronized void reached(ServerAddress verified, InetAddress machine) {
        current = verified;
        heardBefore = NO_ATTEMPT;
        firstMachine = firstMachine.or(() -> Optional.of(machine));
    }
}
