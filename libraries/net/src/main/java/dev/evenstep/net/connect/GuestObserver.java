package dev.evenstep.net.connect;

import dev.evenstep.replay.HistoryListener;
import dev.evenstep.transport.ClientIoDriver;

/** Hears what reaches a guest, for a load test to measure. It is called inside the guest's update. */
public interface GuestObserver extends HistoryListener {
    GuestObserver NONE = new GuestObserver() {};

    /** Returns what takes the guest's messages and datagrams, and passes them on to {@code guest}. */
    default ClientIoDriver.Inbox before(ClientIoDriver.Inbox guest) {
        return guest;
    }
}
