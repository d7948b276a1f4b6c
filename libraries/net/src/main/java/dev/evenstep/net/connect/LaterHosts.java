package dev.evenstep.net.connect;

import dev.evenstep.Refusal;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hosts that a room's first one once named as where the room would go. A member's new process tries them in turn if that one is gone. */
final class LaterHosts {
    private final RedirectTracker redirects;
    private final ServerAddress first;
    private final Iterator<ServerAddress> untried;
    private @Nullable RefusedException firstFailure;

    LaterHosts(RedirectTracker redirects, List<String> addresses) {
        this.redirects = redirects;
        first = redirects.current();
        untried = addresses.stream()
                .flatMap(address -> RedirectTracker.parse(address).stream())
                .iterator();
    }

    /** Makes the next the one to dial, as if the first host had redirected to it. With none left to try it throws that host's failure. */
    void onFailed(RefusedException failure) throws RefusedException {
        if (firstFailure == null) {
            firstFailure = failure;
        } else {
            firstFailure.addSuppressed(failure);
        }
        try {
            if (firstFailure.refusal().reason() == Refusal.Reason.UNREACHABLE && untried.hasNext()) {
                redirects.goOnAt(untried.next(), InetAddress.getByName(first.host()));
                return;
            }
        } catch (UnknownHostException e) {
            firstFailure.addSuppressed(e);
        }
        throw firstFailure;
    }

    /** Whether the first host has failed. */
    boolean isInUse() {
        return firstFailure != null;
    }
}
