package dev.evenstep.net;

import dev.evenstep.Bytes;
import dev.evenstep.Refusal;
import dev.evenstep.Stats;
import dev.evenstep.client.Transport;
import dev.evenstep.net.port.ControlChannelAdapter;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.net.port.ReceiveQueue;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.room.AuthResult;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.Room;
import dev.evenstep.transport.DatagramPath;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Joins a client to a room in its own process, with no socket between them. Closing it closes the room. */
final class InProcessTransport implements Transport {
    /** Whatever runs the room. */
    interface Driver {
        /** Runs {@code input} where the room lives, in order, and advances the room afterwards. */
        void input(Runnable input);

        /** The client's way to the room, whose answers go {@code back}. */
        DatagramPath path(DatagramPath back);

        /** Called on the client's thread before each poll. */
        default void beforePoll() {}

        /** Closes the room after all earlier input, without waiting. */
        void close();

        default void awaitClosed() {}

        /** The time of the room and of its member. */
        default long now() {
            return ProcessClock.now();
        }

        Stats.Traffic traffic();
    }

    private final Room room;
    private final GameThreadQueue gameThreadQueue;
    private final Driver driver;
    private final ReportFolder reports;
    private final Bytes token = SeatToken.random();
    private final ReceiveQueue receiveQueue;
    private final CompletableFuture<Refusal> failure = new CompletableFuture<>();
    private final DatagramPath toRoom;

    InProcessTransport(Room room, GameThreadQueue gameThreadQueue, Driver driver, Home home) {
        this.gameThreadQueue = gameThreadQueue;
        this.room = room;
        this.driver = driver;
        receiveQueue = new ReceiveQueue(driver::now);
        toRoom = driver.path((datagram, length) -> receiveQueue.datagram(path(), Arrays.copyOf(datagram, length)));
        reports = new ReportFolder(home);
    }

    /** Tells the client, now and on any later stream, that the room has failed. Any thread may call it. */
    void fail(Refusal why) {
        failure.complete(why);
    }

    // The room hangs up on the earlier connection itself, when the member resumes on this one.
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Posting cannot fail.
    public ControlChannel dial() {
        ReceiveQueue.Slot slot = receiveQueue.open();
        // A client believes a refusal at once, whereas after a closed stream it waits for the datagrams to stop too.
        failure.thenAccept(why -> slot.message(MessageCodec.encode(new Refused(why))));
        ControlChannel down = ControlChannelAdapter.of(
                slot::message, () -> slot.close(new Refusal(Refusal.Reason.HOST_LOST, "The room has closed."), true));
        var connection = new CompletableFuture<ControlConnection>();
        driver.input(() -> connection.complete(room.connect(down, AuthResult.LOCAL)));
        Consumer<byte[]> send = message -> driver.input(() -> room.receive(connection.join(), message, driver.now()));
        return ControlChannelAdapter.of(send, () -> driver.input(() -> room.disconnected(connection.join())));
    }

    @Override
    public Bytes token() {
        return token;
    }

    @Override
    public Optional<String> keep(String name, Bytes content) {
        return reports.keep(name, content);
    }

    @Override
    public boolean hostsRoom() {
        return true;
    }

    @Override
    public DatagramPath path() {
        return toRoom;
    }

    @Override
    public long poll(Inbox inbox) {
        driver.beforePoll();
        gameThreadQueue.run();
        return receiveQueue.poll(inbox);
    }

    @Override
    public void close() {
        driver.close();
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
