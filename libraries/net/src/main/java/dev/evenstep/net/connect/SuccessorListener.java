package dev.evenstep.net.connect;

import dev.evenstep.protocol.Message.SuccessorOffer;
import java.net.InetAddress;
import java.util.Optional;

/** What lets a guest take its hosting player's room over. The guest's dialling thread calls it. */
public interface SuccessorListener {
    SuccessorListener NONE = (memberId, address) -> Optional.empty();

    /** Listens on {@code address}, as the member of that id, and says how its host reaches it; empty if it cannot. */
    Optional<SuccessorOffer> listen(int memberId, InetAddress address);

    /** The guest has left. Any room that it has taken over is handed on or closed, which this waits for. */
    default void close() {}
}
