package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.connect.ConnectAttempt;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.ControlStream.Receiver;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Gives a room to another node's {@link MigrationReceiver}, on that node's own port and under its pinned key. It blocks.
 *
 * <pre>
 * AUTHENTICATE secret    before the room pauses
 * PIECE bytes            as many as it takes
 * STAGE                  the receiver unpacks the room, and does not run it
 * RUN                    sent only once this node will never run the room again
 * </pre>
 *
 * The receiver answers each with YES, or with Refused and the end of the stream.
 */
public final class MigrationSender implements AutoCloseable {
    // No message of the players' protocol begins with any of these.
    static final byte AUTHENTICATE = -1;
    static final byte PIECE = -2;
    static final byte STAGE = -3;
    static final byte RUN = -4;
    static final byte YES = -5;

    private static final int PIECE_BYTES = Limits.MESSAGE_BYTES - 1;
    private static final int UNANSWERED_PIECES = 64;
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final BlockingQueue<byte[]> answers = new LinkedBlockingQueue<>();
    private final IoLoop loop;
    private final ControlStream stream;
    private int unanswered;

    /** Returns once {@code to} has agreed to look at a room. */
    public MigrationSender(IoLoop loop, NodeInfo to) throws IOException, InterruptedException {
        this.loop = loop;
        try {
            Receiver receiver = ControlStream.receiver(answers::add, () -> answers.add(new byte[0]));
            Network network = Network.defaults().withTimeout(TIMEOUT);
            stream = new ConnectAttempt(loop, ServerAddress.parse(to.server()), network, Optional.empty())
                    .open(receiver);
        } catch (RefusedException | IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        try {
            send(authentication(to.secret()), 0);
        } catch (IOException | InterruptedException e) {
            close();
            throw e;
        }
    }

    static byte[] authentication(String secret) {
        return frame(AUTHENTICATE, secret.getBytes(UTF_8));
    }

    private static byte[] frame(byte kind, byte... content) {
        return new ByteWriter().u8(kind).raw(content, content.length).toArray();
    }

    /** Returns once the other node holds the room, ready to run. If it throws, that node will never run it. */
    public void stage(byte[] payload) throws IOException, InterruptedException {
        for (int from = 0; from < payload.length; from += PIECE_BYTES) {
            int to = Math.min(payload.length, from + PIECE_BYTES);
            send(frame(PIECE, Arrays.copyOfRange(payload, from, to)), UNANSWERED_PIECES);
        }
        send(new byte[] {STAGE}, 0);
    }

    /** Whether or not this throws, the other node may be running the room. */
    public void run() throws IOException, InterruptedException {
        send(new byte[] {RUN}, 0);
    }

    private void send(byte[] frame, int maxUnanswered) throws IOException, InterruptedException {
        loop.execute(() -> stream.send(frame));
        for (unanswered++; unanswered > maxUnanswered; unanswered--) {
            byte[] answer = answers.poll(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            if (answer == null) {
                throw new IOException("It does not answer.");
            } else if (!Arrays.equals(answer, new byte[] {YES})) {
                throw new IOException(objection(answer));
            }
        }
    }

    private static String objection(byte[] answer) {
        try {
            return MessageCodec.decode(answer) instanceof Refused refused
                    ? refused.refusal().message()
                    : "It is no node of this cluster.";
        } catch (MalformedException e) {
            return "The connection broke.";
        }
    }

    @Override
    public void close() {
        loop.execute(stream::close);
    }
}
