package dev.evenstep.net.port;

import dev.evenstep.client.Transport;
import dev.evenstep.input.HistoryListener;

/** Hears what reaches a guest, for a load test to measure. It is called inside the guest's update. */
public interface GuestObserver extends HistoryListener {
    GuestObserver NONE = new GuestObserver() {};

    /** Returns what takes the guest's messages and datagrams, and passes them on to {@code guest}. */
    default Transport.Inbox before(Transport.Inbox guest) {
        return guest;
    }
}
