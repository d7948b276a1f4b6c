package dev.evenstep.net.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.net.Proxy;
import dev.evenstep.net.SocketFixture;
import dev.evenstep.net.Sum;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.IoLoop;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class KeepAliveTest extends SocketFixture implements ControlStream.Receiver {
    private final AtomicBoolean closed = new AtomicBoolean();

    @Test
    @Tag("system")
    void aSilentStreamIsPingedForAsLongAsItAnswersAndThenCut() throws Exception {
        var loop = new IoLoop("evenstep-test");
        try (var proxy = Proxy.to(host(Sum.endless()).invite())) {
            ControlStream stream =
                    new ConnectAttempt(loop, proxy.invite().server(), network("guest"), Optional.empty()).open(this);
            int before = proxy.reads.get();
            loop.execute(() -> stream.keepAlive(Duration.ofMillis(300)));

            // Three pings and their pongs.
            until(() -> proxy.reads.get() >= before + 6 || closed.get());
            assertThat(closed).isFalse();

            proxy.blockStreams(true);
            until(closed::get);
            assertThat(proxy.swallowedBytes).hasPositiveValue();
        } finally {
            loop.stop();
            loop.awaitStop();
        }
    }

    @Override
    public void message(byte[] bytes) {}

    @Override
    public void closed() {
        closed.set(true);
    }
}
