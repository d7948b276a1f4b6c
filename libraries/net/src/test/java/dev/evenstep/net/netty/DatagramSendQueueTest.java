package dev.evenstep.net.netty;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatagramSendQueueTest {
    private final List<Runnable> loop = new ArrayList<>();
    private final List<String> delivered = new ArrayList<>();
    private final DatagramSendQueue<String> sendQueue = new DatagramSendQueue<>(
            loop::add, (to, datagram, length) -> delivered.add(to + datagram[0] + "/" + length));

    @Test
    void aDatagramIsCopiedAndItsEnvelopeUsedAgain() {
        byte[] buffer = {1, 0};
        sendQueue.send("a", buffer, 1);
        buffer[0] = 2;
        loop.get(0).run();
        sendQueue.send("b", buffer, 2);
        loop.get(1).run();

        assertThat(delivered).containsExactly("a1/1", "b2/2");
        assertThat(loop.get(1)).isSameAs(loop.get(0));
    }

    @Test
    void aLoopThatIsStuckLosesDatagramsAndHoldsNoMore() {
        for (int i = 0; i < 2 * DatagramSendQueue.CAPACITY; i++) {
            sendQueue.send("a", new byte[1], 1);
        }

        assertThat(loop).hasSize(DatagramSendQueue.CAPACITY);
    }
}
