package dev.evenstep.bench;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.client.Client;
import dev.evenstep.match.MatchSession;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.rollback.InputSyncSession;
import dev.evenstep.transport.ClientIoDriver;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** A real client that is handed its frames, live or from a {@link Recording}. Player 0 hosts the room. */
final class PlayerEnd implements ClientIoDriver {
    /** The time of a frame, and what has come since the one before. */
    record Frame(long nanos, List<Arrival> arrivals) {}

    final Client<?> client;
    final CountingSender outlet;

    private final int index;
    private Frame frame = new Frame(0, List.of());

    <G extends Game> PlayerEnd(GameType<G> type, int index, CountingSender outlet) {
        this.index = index;
        this.outlet = outlet;
        client = new Client<>(
                type, RoomEnd.CODE, type.bot(), new Options().delay(Workload.DELAY), this, HistoryListener.NONE);
    }

    int confirmed() {
        MatchSession<?> session = client.session();
        return session == null ? 0 : session.confirmed();
    }

    long hash() {
        return ((InputSyncSession<?>) requireNonNull(client.session()))
                .simulation()
                .hash();
    }

    void run(Frame next) {
        frame = next;
        client.update();
    }

    @Override
    public long poll(Inbox inbox) {
        for (int i = 0; i < frame.arrivals.size(); i++) {
            Arrival arrival = frame.arrivals.get(i);
            if (arrival.isDatagram()) {
                inbox.datagram(outlet, arrival.bytes(), arrival.bytes().length, arrival.nanos());
            } else {
                inbox.message(arrival.bytes(), arrival.nanos());
            }
        }
        return frame.nanos;
    }

    @Override
    public long now() {
        return frame.nanos;
    }

    @Override
    public ControlChannel dial() {
        return outlet;
    }

    @Override
    public Optional<Datagrams> datagrams() {
        return Optional.of(new Datagrams(outlet, AesGcmPacketCipher::new));
    }

    @Override
    public boolean hostsRoom() {
        return index == 0;
    }

    @Override
    public Bytes token() {
        return Bytes.of(
                ByteBuffer.allocate(MessageCodec.KEY_BYTES).putInt(index).array());
    }

    @Override
    public Optional<String> saveReport(String name, Bytes content) {
        return Optional.empty();
    }

    @Override
    public void close() {}
}
