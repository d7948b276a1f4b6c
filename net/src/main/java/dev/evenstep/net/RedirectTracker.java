package dev.evenstep.net;

import java.net.InetAddress;
import java.util.Optional;

/** Says which server a guest dials next: the one that its user gave, or one that it was sent on to. Any thread may call it. */
final class RedirectTracker {
    private final String givenByUser;

    /** The machine of the server that the user gave, once that has answered. */
    private Optional<InetAddress> firstMachine = Optional.empty();

    private ServerAddress given;
    private ServerAddress current;

    /** The server that the user gave has just sent it on, and would only do so again. */
    private boolean justSent;

    /** How many bytes of datagrams had come when the latest try began; negative once a try has worked. */
    private long heardBefore = -1;

    /**
     * One try.
     *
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

    /** With {@code forGood}, the server that the user gave is never asked again. */
    synchronized void redirect(ServerAddress to, boolean forGood) {
        justSent = current.location().equals(given.location());
        given = forGood ? to : given;
        current = to;
    }

    /** A member's room may have left a node while the member could not be told. {@code heard} counts its datagrams' bytes. */
    synchronized Attempt next(boolean member, long heard) {
        boolean mayAskAgain = member && !justSent && !current.location().equals(given.location());
        // A machine that is switched off refuses nothing. While datagrams come, though, the room is where it was.
        boolean silent = mayAskAgain && heard == heardBefore;
        justSent = false;
        heardBefore = silent ? -1 : heard;
        return silent
                ? new Attempt(given, false, Optional.empty())
                : new Attempt(current, true, mayAskAgain ? Optional.of(given) : Optional.empty());
    }

    /** A try has worked. {@code verified} names the key or the authority that alone is accepted there from now on. */
    synchronized void reached(ServerAddress verified) {
        current = verified;
        heardBefore = -1;
    }

    synchronized Optional<InetAddress> firstMachine() {
        return firstMachine;
    }

    /** Notes the {@code machine} that has answered, if it is the first. */
    synchronized void answeredBy(Optional<InetAddress> machine) {
        firstMachine = firstMachine.or(() -> machine);
    }

    /** The machine on whose word {@code server} would be dialled; empty if that is the user's own word. */
    synchronized Optional<InetAddress> senderTo(ServerAddress server) {
        return server.location().equals(givenByUser) ? Optional.empty() : firstMachine;
    }
}
