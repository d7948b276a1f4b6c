package dev.evenstep.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.transport.CustomTransportDriver;
import dev.evenstep.transport.ReceiveQueue;
import java.util.Optional;
import org.teavm.jso.JSBody;

/** Drives a client in a browser. Beyond its transport, it keeps the seat token, shows the link's secret and follows redirections. */
final class BrowserDriver extends CustomTransportDriver {
    private final WebSocketTransport transport;
    private final SeatTokenStore seat;
    private RoomLink link;
    private int redirects;

    BrowserDriver(WebSocketTransport transport, RoomLink link, SeatTokenStore seat) {
        super(transport, new ReceiveQueue(System::nanoTime), seat.token(), BrowserDriver::report);
        this.transport = transport;
        this.link = link;
        this.seat = seat;
    }

    private static Optional<String> report(String name, Bytes content) {
        warn(name, new String(content.toArray(), UTF_8));
        return Optional.of("the browser's console");
    }

    @JSBody(
            params = {"name", "text"},
            script = "console.warn('%s\\n%s', name, text);")
    private static native void warn(String name, String text);

    RoomLink link() {
        return link;
    }

    boolean usesWebTransport() {
        return transport.usesWebTransport();
    }

    @Override
    public String roomSecret() {
        return link.secret();
    }

    @Override
    public void inviteSecret(String secret) throws MalformedException {
        try {
            link = new RoomLink(link.code(), secret);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("a secret that no link can hold");
        }
    }

    @Override
    public void redirect(Redirect to) throws MalformedException {
        if (++redirects > HostUrl.MAX_REDIRECTS) {
            throw new MalformedException("one redirection after another");
        }
        transport.moveTo(HostUrl.of(to));
    }

    @Override
    public void admitted() {
        redirects = 0;
    }

    @Override
    public long poll(Inbox inbox) {
        seat.markInUse();
        return super.poll(inbox);
    }
}
