package dev.evenstep.web;

import dev.evenstep.protocol.BrowserProtocol;
import dev.evenstep.time.Nanos;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.browser.TimerHandler;
import org.teavm.jso.browser.Window;
import org.teavm.jso.typedarrays.Int8Array;

/** Takes up a host's offer of WebTransport, and probes whether datagrams pass there, as {@link BrowserProtocol} describes. */
final class WebTransportPath {
    /** It doubles with each session that ends without an echo, as all do where UDP is blocked. */
    private static final long FIRST_RETRY_PAUSE = 2 * Nanos.SECOND;

    private static final long NEVER = Long.MIN_VALUE / 2;

    private final HostUrl host;
    private final String offer;
    private final Consumer<byte[]> receiver;
    private final int timer;
    private @Nullable Session session;
    private long echoedAt = NEVER;
    private long retryAt = NEVER;
    private long retryPause = FIRST_RETRY_PAUSE;

    @JSFunctor
    interface DatagramHandler extends JSObject {
        void handle(Int8Array datagram);
    }

    /** What {@link #open} returns. */
    interface Session extends JSObject {
        /** Returns false if the session is not yet open, or the datagram is too large for it. */
        boolean send(Int8Array datagram);

        void close();
    }

    WebTransportPath(HostUrl host, String offer, Consumer<byte[]> receiver) {
        this.host = host;
        this.offer = offer;
        this.receiver = receiver;
        timer = Window.setInterval(this::probe, (double) BrowserProtocol.PROBE_INTERVAL / Nanos.MILLI);
    }

    /** A page that came over plain http from another machine has none. */
    @JSBody(script = "return typeof WebTransport !== 'undefined';")
    static native boolean isSupported();

    boolean passes() {
        return System.nanoTime() - echoedAt < BrowserProtocol.PROBE_TIMEOUT;
    }

    boolean trySend(byte[] datagram) {
        return session != null && passes() && session.send(Int8Array.copyFromJavaArray(datagram));
    }

    private void probe() {
        if (session != null) {
            session.send(Int8Array.copyFromJavaArray(new byte[] {BrowserProtocol.PROBE}));
        } else if (System.nanoTime() > retryAt) {
            session = open(host.folder(), offer, this::onDatagram, this::onClosed);
        }
    }

    private void onDatagram(Int8Array datagram) {
        if (datagram.getLength() == 1) {
            echoedAt = System.nanoTime();
            retryPause = FIRST_RETRY_PAUSE;
        } else {
            receiver.accept(datagram.copyToJavaArray());
        }
    }

    private void onClosed() {
        session = null;
        echoedAt = NEVER;
        retryAt = System.nanoTime() + retryPause;
        retryPause *= 2;
    }

    void close() {
        Window.clearInterval(timer);
        if (session != null) {
            session.close();
        }
    }

    // TeaVM reads such a script as ES5, which has no arrows and no await.
    @JSBody(
            params = {"folder", "offerText", "onDatagram", "onClosed"},
            script = """
            var transport, writer, ignore = function() {};
            Promise.resolve().then(function() {
              var offer = JSON.parse(offerText), page = new URL(folder);
              var address = offer.udp === '' ? page.host : offer.udp[0] === ':' ? page.hostname + offer.udp : offer.udp;
              var hash = Uint8Array.from(offer.certificateHash.match(/../g), function(pair) { return parseInt(pair, 16); });
              transport = new WebTransport('https://' + address + '/' + offer.key,
                  {serverCertificateHashes: [{algorithm: 'sha-256', value: hash}]});
              transport.closed.then(ignore, ignore);
              return transport.ready;
            }).then(function() {
              var datagrams = transport.datagrams, reader = datagrams.readable.getReader();
              writer = (datagrams.createWritable ? datagrams.createWritable() : datagrams.writable).getWriter();
              return new Promise(function(ended) {
                var read = function() {
                  reader.read().then(function(next) {
                    if (next.done) return ended();
                    read();
                    onDatagram(new Int8Array(next.value));
                  }, ended);
                };
                read();
              });
            }).then(function() { onClosed(); }, function() { onClosed(); });
            return {
              send: function(datagram) {
                if (!writer || datagram.length > transport.datagrams.maxDatagramSize) return false;
                writer.write(datagram).then(ignore, ignore);
                return true;
              },
              close: function() { if (transport) transport.close(); }
            };""")
    private static native Session open(
            String folder, String offerText, DatagramHandler onDatagram, TimerHandler onClosed);
}
