package dev.evenstep.server.htttp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.RoomCode;
import dev.evenstep.net.port.ControlChannelAdapter;
import dev.evenstep.net.port.ProcessClock;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.room.AuthResult;
import dev.evenstep.room.MemberLimits;
import dev.evenstep.room.Room;
import dev.evenstep.room.RoomEnvironment;
import dev.evenstep.transport.DatagramPath;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A connection with no socket, to a room with no server, so that the test decides when a write is done. */
class HtttpConnectionTest extends ChannelOutboundHandlerAdapter implements RoomConnector {
    private final Room room = new Room(
            new RoomCode("K7QM2"),
            HtttpPort.GAME.info(),
            HtttpPort.GAME.rules(),
            new SecureRandom(),
            RoomEnvironment.NONE);
    private final EmbeddedChannel channel = new EmbeddedChannel(this, new RequestDecoder(this::allowance));
    private final HtttpConnection htttpConnection = new HtttpConnection(
            channel,
            new HtttpRequestHandler(this, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)),
            this::allowance);
    private final List<String> written = new ArrayList<>();
    private boolean reading = true;
    private boolean broken;

    @Override
    public ControlChannel dial(InetSocketAddress peer, ControlChannel down) {
        if (broken) {
            throw new IllegalStateException("a secret");
        }
        var connection = room.connect(down, AuthResult.ANYONE);
        return ControlChannelAdapter.of(
                message -> room.receive(connection, message, ProcessClock.now()), () -> room.disconnected(connection));
    }

    @Override
    public void datagram(DatagramPath from, byte[] bytes) {
        room.receive(from, bytes, bytes.length, ProcessClock.now());
    }

    @Override
    public MemberLimits allowance() {
        return MemberLimits.DEFAULT;
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        written.add(((ByteBuf) message).toString(UTF_8));
        if (reading) {
            promise.trySuccess();
        }
    }

    private void join() {
        channel.pipeline().addLast(htttpConnection);
        channel.writeInbound(Unpooled.copiedBuffer("JOIN /room/K7QM2 HTTTP/1.0\n\n", UTF_8));
        htttpConnection.frame();
    }

    private int pushesInASecond() {
        written.clear();
        IntStream.range(0, HtttpPort.FRAMES_PER_SECOND).forEach(frame -> htttpConnection.frame());
        return written.size();
    }

    @Test
    void aReaderGetsTwentyStatesASecondAndOneThatStopsIsOwedOnlyOne() {
        join();
        assertThat(pushesInASecond()).isEqualTo(20);

        reading = false;
        assertThat(pushesInASecond()).isEqualTo(1);
        assertThat(pushesInASecond()).isZero();
    }

    @Test
    void aFailureOfTheServerIs500AndTellsNothing() {
        broken = true;
        join();

        assertThat(written)
                .singleElement()
                .asString()
                .startsWith("HTTTP/1.0 500 ")
                .contains("Connection: close")
                .doesNotContain("secret");
    }

    @Test
    void aConnectionCannotJoinOverAndOver() {
        channel.pipeline().addLast(htttpConnection);
        channel.writeInbound(Unpooled.copiedBuffer("JOIN /room/x HTTTP/1.0\n\n".repeat(50), UTF_8));

        assertThat(written.subList(0, 10)).allMatch(reply -> reply.startsWith("HTTTP/1.0 404 "));
        assertThat(written).hasSize(50).anyMatch(reply -> reply.startsWith("HTTTP/1.0 429 "));
    }

    @Test
    void theQueueOfActionsIsBounded() {
        var keys = new ActionQueue();
        IntStream.range(0, 64).forEach(action -> keys.add(input -> {}));

        assertThatThrownBy(() -> keys.add(input -> {}))
                .isInstanceOfSatisfying(
                        RequestRejection.class, full -> assertThat(full.status).isEqualTo(429));
        assertThat(keys.applied()).isZero();
        keys.clear();
        assertThat(keys.applied()).isEqualTo(64);
    }
}
