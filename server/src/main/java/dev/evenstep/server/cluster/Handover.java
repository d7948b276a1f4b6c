package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Limits;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.Trunk;
import dev.evenstep.net.port.ControlStream;
import dev.evenstep.net.port.Loop;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Messages;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Gives a room to another node's {@link Dock}, on that node's own port and under its pinned key. It blocks.
 *
 * <pre>
 * KNOCK secret    before the room pauses
 * PIECE bytes     as many as it takes
 * STAGE           the dock unpacks the room, and does not run it
 * RUN             sent only once this node will never run the room again
 * </pre>
 *
 * The dock answers each with YES, or with Refused and the end of the stream.
 */
public final class Handover implements AutoCloseable {
    // No message of the players' protocol begins with any of these.
    static final byte KNOCK = -1;
    static final byte PIECE = -2;
    static final byte STAGE = -3;
    static final byte RUN = -4;
    static final byte YES = -5;

    private static final int PIECE_BYTES = Limits.MESSAGE_BYTES - 1;
    private static final int UNANSWERED_PIECES = 64;
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final BlockingQueue<byte[]> answers = new LinkedBlockingQueue<>();
    private final Line line;
    private int unanswered;

    /** Returns once {@code to} has agreed to look at a room. */
    public Handover(Loop loop, Node to) throws IOException, InterruptedException {
        try {
            line = Trunk.open(loop, ServerAddress.parse(to.server()), PATIENCE, new Ears());
        } catch (RefusedException | IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        try {
            send(knock(to), 0);
        } catch (IOException | InterruptedException e) {
            line.close();
            throw e;
        }
    }

    static byte[] knock(Node at) {
        byte[] secret = at.secret().getBytes(UTF_8);
        return ByteBuffer.allocate(1 + secret.length).put(KNOCK).put(secret).array();
    }

    /** Returns once the other node holds the room, ready to run. If it throws, that node will never run it. */
    public void stage(byte[] parcel) throws IOException, InterruptedException {
        for (int from = 0; from < parcel.length; from += PIECE_BYTES) {
            int length = Math.min(PIECE_BYTES, parcel.length - from);
            send(
                    ByteBuffer.allocate(1 + length)
                            .put(PIECE)
                            .put(parcel, from, length)
                            .array(),
                    UNANSWERED_PIECES);
        }
        send(new byte[] {STAGE}, 0);
    }

    /** Whether or not this throws, the other node may be running the room. */
    public void run() throws IOException, InterruptedException {
        send(new byte[] {RUN}, 0);
    }

    private void send(byte[] frame, int mostUnanswered) throws IOException, InterruptedException {
        line.send(frame);
        for (unanswered++; unanswered > mostUnanswered; unanswered--) {
            byte[] answer = answers.poll(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            if (answer == null) {
                throw new IOException("It does not answer.");
            } else if (!Arrays.equals(answer, new byte[] {YES})) {
                throw new IOException(objection(answer));
            }
        }
    }

    private static String objection(byte[] answer) {
        try {
            return Messages.decode(answer) instanceof Refused refused
                    ? refused.refusal().message()
                    : "It is no node of this cluster.";
        } catch (Malformed e) {
            return "The connection broke.";
        }
    }

    @Override
    public void close() {
        line.close();
    }

    private final class Ears implements ControlStream.Receiver {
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
