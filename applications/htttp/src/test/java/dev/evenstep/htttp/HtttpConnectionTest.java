package dev.evenstep.htttp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.RoomCode;
import dev.evenstep.Transport;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.MemberLimits;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.room.Room;
import dev.evenstep.transport.CustomTransportDriver;
import dev.evenstep.transport.PacketCipher;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A connection with no socket, to a room with no server, so that the test decides when a write is done. */
class HtttpConnectionTest extends ChannelOutboundHandlerAdapter implements Transport {
    private final Room room = new Room(
            new RoomCode("K7QM2"),
            HtttpGateway.GAME.info(),
            HtttpGateway.GAME.rules(),
            new SecureRandom()::nextLong,
            key -> PacketCipher.NONE,
            RoomEnvironment.NONE);
    private final EmbeddedChannel channel = new EmbeddedChannel(this, new RequestDecoder(() -> MemberLimits.DEFAULT));
    private final HtttpConnection htttpConnection =
            new HtttpConnection(channel, new HtttpRequestHandler(this), () -> MemberLimits.DEFAULT);
    private final List<String> written = new ArrayList<>();
    private boolean reading = true;
    private boolean broken;

    @Override
    public Sender connect(Sender incoming) {
        if (broken) {
            throw new IllegalStateException("a secret");
        }
        var connection = room.connect(CustomTransportDriver.channelTo(incoming), AuthResult.ANYONE);
        return CustomTransportDriver.sender(
                message -> room.receive(connection, message, ProcessClock.now()), () -> room.disconnected(connection));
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
        IntStream.range(0, HtttpGateway.FRAMES_PER_SECOND).forEach(frame -> htttpConnection.frame());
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
