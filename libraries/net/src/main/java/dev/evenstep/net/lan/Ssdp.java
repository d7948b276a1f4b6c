package dev.evenstep.net.lan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.MulticastSocket;
import java.net.NetworkInterface;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks a local network for its router. Anyone there can answer, so an answer may lead only to its own sender. */
final class Ssdp {
    private static final InetSocketAddress GROUP = new InetSocketAddress("239.255.255.250", 1900);
    // Routers of the second version answer to the first too.
    private static final byte[] SEARCH = """
            M-SEARCH * HTTP/1.1\r
            HOST: 239.255.255.250:1900\r
            MAN: "ssdp:discover"\r
            MX: 1\r
            ST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r
            \r
            """.getBytes(US_ASCII);
    private static final Pattern LOCATION = Pattern.compile("(?im)^location:[ \\t]*(\\S+)");
    private static final int SEARCHES = 3;
    private static final int MAX_DEVICES = 8;

    private Ssdp() {}

    static Optional<UpnpGateway> find(Subnet subnet) {
        try (var socket = new MulticastSocket(new InetSocketAddress(subnet.address(), 0))) {
            socket.setNetworkInterface(NetworkInterface.getByInetAddress(subnet.address()));
            Set<String> asked = new HashSet<>();
            for (int search = 0; search < SEARCHES; search++) {
                socket.send(new DatagramPacket(SEARCH, SEARCH.length, GROUP));
                Optional<UpnpGateway> gateway = listen(socket, subnet, asked);
                if (gateway.isPresent()) {
                    return gateway;
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            // A firewall, or an adapter that has just gone down.
            return Optional.empty();
        }
    }

    private static Optional<UpnpGateway> listen(MulticastSocket socket, Subnet subnet, Set<String> asked)
            throws IOException {
        long deadline = ProcessClock.now() + Nanos.SECOND;
        while (ProcessClock.now() < deadline && asked.size() < MAX_DEVICES) {
            var answer = new DatagramPacket(new byte[2048], 2048);
            socket.setSoTimeout(BoundedHttpClient.millisUntil(deadline));
            try {
                socket.receive(answer);
            } catch (SocketTimeoutException e) {
                break;
            }
            String sender = answer.getAddress().getHostAddress();
            Optional<UpnpGateway> gateway = location(
                            new String(answer.getData(), 0, answer.getLength(), US_ASCII), sender, subnet)
                    .filter(location -> asked.add(sender))
                    .flatMap(location -> UpnpGateway.describedAt(location, subnet.address()));
            if (gateway.isPresent()) {
                return gateway;
            }
        }
        return Optional.empty();
    }

    /** Where an answer says that its device is described, if that is at the sender, and the sender is a neighbour. */
    static Optional<URI> location(String answer, String sender, Subnet subnet) {
        Matcher header = LOCATION.matcher(answer);
        if (!header.find() || !subnet.contains(sender) || sender.equals(subnet.host())) {
            return Optional.empty();
        }
        try {
            return Optional.of(new URI(header.group(1))).filter(location -> BoundedHttpClient.isAt(sender, location));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
