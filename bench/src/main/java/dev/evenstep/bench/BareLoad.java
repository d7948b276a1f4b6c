package dev.evenstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.UdpSocket;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.PacketCipher;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Runs a {@link BareLoop}, and sends to it as {@code load} does: from a socket for each client, in frames that are out of step. */
final class BareLoad implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int GROUPS = 8 * CORES;
    private static final long FRAME = Nanos.SECOND / Workload.TICK_RATE;
    private static final List<String> AS_THE_SERVER = List.of(
            "-XX:-UseSerialGC",
            "-XX:+UseG1GC",
            "-XX:+UseTransparentHugePages",
            "-Dio.netty.leakDetection.level=disabled");
    private static final byte[] PAYLOAD = new byte[20];

    private final Process server;
    private final InetSocketAddress address;
    private final List<IoLoop> loops =
            Stream.generate(() -> new IoLoop("bare-load")).limit(CORES).toList();
    private final List<Sender> senders = new ArrayList<>();
    private final LongAdder answers = new LongAdder();
    private volatile int sending;
    private volatile double chanceInAFrame;

    BareLoad(int clients) throws IOException {
        server = Jvm.start(BareLoop.class, AS_THE_SERVER, "" + clients);
        try {
            String port = server.inputReader(UTF_8).readLine();
            if (port == null) {
                throw new IOException("The bare loop did not start. It needs Linux.");
            }
            address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
            while (senders.size() < clients) {
                senders.add(new Sender(senders.size()));
            }
        } catch (IOException e) {
            close();
            throw e;
        }
        long now = ProcessClock.now();
        for (int group = 0; group < GROUPS; group++) {
            schedule(group, now + group * FRAME / GROUPS);
        }
    }

    /** The loop's CPU microseconds for a datagram and its answer, while each of {@code clients} sends {@code rate} a second. */
    double microsPerPair(int clients, double rate, Duration warmUp, Duration window) throws InterruptedException {
        chanceInAFrame = rate / Workload.TICK_RATE;
        sending = clients;
        Thread.sleep(warmUp.toMillis());
        long before = answers.sum();
        double cpuSeconds = Jvm.cores(window, server)[0] * window.toSeconds();
        sending = 0;
        return cpuSeconds * 1e6 / (answers.sum() - before);
    }

    private IoLoop loopOf(int group) {
        return loops.get(group % CORES);
    }

    private void schedule(int group, long due) {
        loopOf(group).after(due - ProcessClock.now(), () -> {
            for (int id = group; id < sending; id += GROUPS) {
                if (ThreadLocalRandom.current().nextDouble() < chanceInAFrame) {
                    senders.get(id).send();
                }
            }
            schedule(group, due + FRAME);
        });
    }

    @Override
    public void close() {
        loops.forEach(IoLoop::stop);
        server.destroyForcibly().onExit().join();
    }

    private final class Sender {
        private final int id;
        private final PacketCipher cipher;
        private final UdpSocket socket;
        private final byte[] datagram = new byte[Limits.DATAGRAM_BYTES];
        private long number;

        Sender(int id) throws IOException {
            this.id = id;
            cipher = new AesGcmPacketCipher(BareLoop.key(id));
            socket = new UdpSocket(
                    loopOf(id), new InetSocketAddress(address.getAddress(), 0), (from, bytes) -> answers.increment());
        }

        void send() {
            DatagramHeader.write(datagram, id, number);
            socket.send(datagram, cipher.encrypt(number++, PAYLOAD, PAYLOAD.length, datagram), address);
        }
    }
}
