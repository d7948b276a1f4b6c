package dev.evenstep.net.lan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.evenstep.net.lan.UpnpGateway.Entry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** A careless router on loopback, which lets anyone overwrite or delete any entry. It keeps one for each protocol. */
final class FakeRouter implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    final Map<String, Entry> entries = new ConcurrentHashMap<>();
    final List<String> paths = new CopyOnWriteArrayList<>();
    volatile String description = describe("/control");
    volatile String external = "11.0.0.1";
    volatile int longestLease = Integer.MAX_VALUE;
    volatile String refusedProtocol = "";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);

    FakeRouter() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    static String describe(String controlUrl) {
        return "<root xmlns='urn:schemas-upnp-org:device-1-0'><service><serviceType>"
                + "urn:schemas-upnp-org:service:WANIPConnection:1</serviceType><controlURL>\r\n " + controlUrl
                + " </controlURL></service></root>";
    }

    URI url(String path) {
        return URI.create("http://" + LOOPBACK.getHostAddress() + ":"
                + server.getAddress().getPort() + path);
    }

    Optional<UpnpGateway> gateway() {
        return UpnpGateway.describedAt(url("/root.xml"), LOOPBACK);
    }

    private void answer(HttpExchange exchange) throws IOException {
        paths.add(exchange.getRequestURI().getPath());
        String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        String action = exchange.getRequestHeaders().getFirst("SOAPAction");
        String body = action == null ? description : act(action.replaceAll(".*#|\"", ""), request);
        exchange.getResponseHeaders().add("Location", url("/root.xml").toString());
        boolean moved = exchange.getRequestURI().getPath().equals("/moved");
        exchange.sendResponseHeaders(moved ? 302 : body.contains("errorCode") ? 500 : 200, 0);
        exchange.getResponseBody().write((moved ? "" : body).getBytes(UTF_8));
        exchange.close();
    }

    private String act(String action, String request) {
        String protocol = field(request, "NewProtocol");
        String fields = "<NewExternalIPAddress>" + external + "</NewExternalIPAddress>";
        if (action.equals("AddPortMapping") && protocol.equals(refusedProtocol)) {
            return "<e><errorCode>728</errorCode><errorDescription>No\n\u009bports</errorDescription></e>";
        } else if (action.equals("AddPortMapping")) {
            entries.put(
                    protocol,
                    new Entry(
                            field(request, "NewInternalClient"),
                            Integer.parseInt(field(request, "NewInternalPort")),
                            field(request, "NewPortMappingDescription"),
                            Math.min(longestLease, Integer.parseInt(field(request, "NewLeaseDuration")))));
        } else if (action.equals("DeletePortMapping")) {
            entries.remove(protocol);
        } else if (action.equals("GetSpecificPortMappingEntry")) {
            Entry entry = entries.get(protocol);
            if (entry == null) {
                return "<e><errorCode>714</errorCode></e>";
            }
            fields = """
                    <NewInternalClient>%s</NewInternalClient><NewInternalPort>%d</NewInternalPort>
                    <NewPortMappingDescription>%s</NewPortMappingDescription><NewLeaseDuration>%d</NewLeaseDuration>
                    """.formatted(entry.client(), entry.port(), entry.description(), entry.seconds());
        }
        return "<e><" + action + "Response>" + fields + "</" + action + "Response></e>";
    }

    private static String field(String xml, String name) {
        return Pattern.compile("<" + name + ">([^<]*)")
                .matcher(xml)
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .orElse("");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
