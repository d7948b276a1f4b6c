package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.net.NodeStream;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.IoLoop;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Gives a room to another node's {@link MigrationReceiver}, on that node's own port and under its pinned key. It blocks.
 *
 * <pre>
 * KNOCK secret    before the room pauses
 * PIECE bytes     as many as it takes
 * STAGE           the dock unpacks the room, and does not run it
 * RUN             sent only once this node will never run the room again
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
    private final ControlChannel line;
    private int unanswered;

    /** Returns once {@code to} has agreed to look at a room. */
    public MigrationSender(IoLoop loop, NodeInfo to) throws IOException, InterruptedException {
        try {
            line = NodeStream.open(loop, ServerAddress.parse(to.server()), TIMEOUT, new AnswerReceiver());
        } catch (RefusedException | IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        try {
            send(authentication(to), 0);
        } catch (IOException | InterruptedException e) {
            line.close();
            throw e;
        }
    }

    static byte[] authentication(NodeInfo at) {
        byte[] secret = at.secret().getBytes(UTF_8);
        return ByteBuffer.allocate(1 + secret.length)
                .put(AUTHENTICATE)
                .put(secret)
                .array();
    }

    /** Returns once the other node holds the room, ready to run. If it throws, that node will never run it. */
    public void stage(byte[] payload) throws IOException, InterruptedException {
        for (int from = 0; from < payload.length; from += PIECE_BYTES) {
            int length = Math.min(PIECE_BYTES, payload.length - from);
            send(
                    ByteBuffer.allocate(1 + length)
                            .put(PIECE)
                            .put(payload, from, length)
                            .array(),
                    UNANSWERED_PIECES);
        }
        send(new byte[] {STAGE}, 0);
    }

    /** Whether or not this throws, the other node may be running the room. */
    public void run() throws IOException, InterruptedException {
        send(new byte[] {RUN}, 0);
    }

    private void send(byte[] frame, int maxUnanswered) throws IOException, InterruptedException {
        line.send(frame);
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
        line.close();
    }

    private final class AnswerReceiver implements ControlStream.Receiver {
        @Override
        public void message(byte[] bytes) {
            answers.add(bytes);
        }

        @Override
        public void closed() {
            answers.add(new byte[0]);
        }
    }
}
