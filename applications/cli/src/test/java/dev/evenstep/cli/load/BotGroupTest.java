package dev.evenstep.cli.load;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Netplay;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.UdpSocket;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BotGroupTest {
    private final IoLoop loop = new IoLoop("troupe");
    private final LoadCounters tally = new LoadCounters();
    private int frames;

    @AfterEach
    void stop() {
        loop.stop();
    }

    @Test
    void socketsAreReadBetweenFramesThatAreAllLate() throws Exception {
        var readAfterFrame = new CompletableFuture<Integer>();
        var socket = new UdpSocket(
                loop,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                (from, bytes) -> readAfterFrame.complete(frames));
        var group = new BotGroup(loop, tally, ProcessClock.now());

        group.add(slowBot(() -> {
            if (++frames == 2) {
                socket.send(new byte[1], 1, socket.local());
            }
        }));

        assertThat(readAfterFrame.get(30, SECONDS)).isLessThan(10);
        group.stop();
    }

    private Bot slowBot(Runnable update) {
        var net = (Netplay<?>) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Netplay.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("update")) {
                        update.run();
                        Thread.sleep(2000 / BotGroup.FRAMES_PER_SECOND + 1);
                    }
                    return method.getReturnType() == boolean.class ? false : null;
                });
        return BotTest.bot(net, tally);
    }
}
