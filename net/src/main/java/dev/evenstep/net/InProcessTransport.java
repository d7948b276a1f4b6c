package dev.evenstep.net;

import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.client.Transport;
import dev.evenstep.link.DataPath;
import dev.evenstep.room.Connection;
import dev.evenstep.room.Room;
import dev.evenstep.wire.Line;
import java.util.Arrays;

/** Joins a client to a room in its own process, with no socket between them. Closing it closes the room. */
final class InProcessTransport implements Transport {
    /** Whatever runs the room. */
    interface Driver {
        /** Runs {@code input} where the room lives, in order, and advances the room afterwards. */
        void input(Runnable input);

        /** Called on the client's thread before each poll. */
        default void beforePoll() {}

        /** Closes the room after all earlier input, without waiting. */
        void close();

        default void awaitClosed() {}

        Stats.Traffic traffic();
    }

    private final Room room;
    private final Driver driver;
    private final Mailbox mailbox;
    private final Connection connection;
    private final DataPath toClient;
    private final DataPath toRoom = this::sendDatagram;

    /** Must be made before {@code driver} starts to run the room. */
    InProcessTransport(Room room, Driver driver, Mailbox mailbox) {
        this.room = room;
        this.driver = driver;
        this.mailbox = mailbox;
        toClient = (datagram, length) -> mailbox.datagram(Arrays.copyOf(datagram, length));
        Line down = Lines.of(
                mailbox::message, () -> mailbox.close(new Refusal(Refusal.Reason.HOST_LOST, "The room has closed.")));
        connection = room.connect(down, true);
    }

    private void sendDatagram(byte[] datagram, int length) {
        byte[] copy = Arrays.copyOf(datagram, length);
        driver.input(() -> room.receive(toClient, copy, length, Clock.now()));
    }

    @Override
    public Line line() {
        return Lines.of(message -> driver.input(() -> room.receive(connection, message, Clock.now())), driver::close);
    }

    @Override
    public DataPath path() {
        return toRoom;
    }

    @Override
    public long poll(Inbox inbox) {
        driver.beforePoll();
        return mailbox.poll(inbox);
    }

    @Override
    public void awaitClosed() {
        driver.awaitClosed();
    }

    @Override
    public Stats.Traffic traffic() {
        return driver.traffic();
    }
}
