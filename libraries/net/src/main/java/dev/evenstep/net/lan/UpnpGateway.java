package dev.evenstep.net.lan;

import dev.evenstep.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.FactoryConfigurationError;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * A router's UPnP service for port mappings. Every call blocks, for a few seconds at most.
 *
 * @param local the address from which this machine talks to it
 */
record UpnpGateway(InetAddress local, URI control, String service) {
    private static final Pattern SERVICE = Pattern.compile("urn:schemas-upnp-org:service:WAN(IP|PPP)Connection:[12]");
    private static final int MAX_SERVICES = 4;
    private static final int NO_SUCH_ENTRY = 714;
    /** Another parser on the class path may not know the limits that are set on this one. */
    private static final String JDK_XML_PARSER = "com.sun.org.apache.xerces.internal.jaxp.DocumentBuilderFactoryImpl";

    enum Protocol {
        TCP,
        UDP
    }

    /** Where a port leads. {@code seconds} is what is left of its lease, or 0 if it has none. */
    record Entry(String client, int port, String description, int seconds) {}

    /** The router understood, and said no. */
    static final class Fault extends IOException {
        final int code;

        Fault(int code, String description) {
            super(("error " + code + " " + Text.clean(description, 40)).strip());
            this.code = code;
        }
    }

    /** Empty unless the device there is a router, whose service is at the same address. */
    static Optional<UpnpGateway> describedAt(URI location, InetAddress local) {
        try {
            Element root = parse(BoundedHttpClient.ask(local, "GET", location, "", ""));
            String given = text(root, "URLBase");
            URI base = given.isEmpty() ? location : URI.create(given);
            NodeList services = root.getElementsByTagNameNS("*", "service");
            List<UpnpGateway> offered = IntStream.range(0, services.getLength())
                    .mapToObj(index -> (Element) services.item(index))
                    .filter(service ->
                            SERVICE.matcher(text(service, "serviceType")).matches())
                    .limit(MAX_SERVICES)
                    .map(service -> new UpnpGateway(
                            local, resolve(base, text(service, "controlURL")), text(service, "serviceType")))
                    .filter(gateway -> BoundedHttpClient.isAt(location.getHost(), gateway.control()))
                    .toList();
            // A modem lists a service for each kind of line, and uses one.
            Stream<UpnpGateway> connected = offered.stream().filter(UpnpGateway::isConnected);
            return connected.findFirst().or(() -> offered.stream().findFirst());
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static URI resolve(URI base, String path) {
        return ("".equals(base.getPath()) ? base.resolve("/") : base).resolve(path);
    }

    private boolean isConnected() {
        try {
            return text(call("GetStatusInfo", ""), "NewConnectionStatus").equalsIgnoreCase("Connected");
        } catch (IOException e) {
            return false;
        }
    }

    /** As the router gives it, which may be empty or no address at all. */
    String externalAddress() throws IOException {
        return text(call("GetExternalIPAddress", ""), "NewExternalIPAddress");
    }

    Optional<Entry> entry(Protocol protocol, int port) throws IOException {
        try {
            Element entry = call("GetSpecificPortMappingEntry", key(protocol, port));
            String client = text(entry, "NewInternalClient");
            String description = text(entry, "NewPortMappingDescription");
            int seconds = number(entry, "NewLeaseDuration");
            return Optional.of(new Entry(client, number(entry, "NewInternalPort"), description, seconds));
        } catch (Fault fault) {
            if (fault.code == NO_SUCH_ENTRY) {
                return Optional.empty();
            }
            throw fault;
        }
    }

    void add(Protocol protocol, int port, Entry entry) throws IOException {
        String target = argument("NewInternalPort", entry.port()) + argument("NewInternalClient", entry.client());
        String description = argument("NewPortMappingDescription", entry.description());
        String lease = argument("NewLeaseDuration", entry.seconds());
        call("AddPortMapping", key(protocol, port) + target + argument("NewEnabled", 1) + description + lease);
    }

    void delete(Protocol protocol, int port) throws IOException {
        call("DeletePortMapping", key(protocol, port));
    }

    private static String key(Protocol protocol, int port) {
        return argument("NewRemoteHost", "") + argument("NewExternalPort", port) + argument("NewProtocol", protocol);
    }

    private static String argument(String name, Object value) {
        return "<" + name + ">" + value + "</" + name + ">";
    }

    private String envelope(String action, String arguments) {
        return String.format("""
    <?xml version="1.0"?>
    <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" \
    s:encodingStyle="http://schemas.xmlsoap.org/soap/encoding/">\
    <s:Body><u:%1$s xmlns:u="%2$s">%3$s</u:%1$s></s:Body></s:Envelope>
    """, action, service, arguments);
    }

    private Element call(String action, String arguments) throws IOException {
        String headers =
                "Content-Type: text/xml; charset=\"utf-8\"\r\nSOAPAction: \"" + service + "#" + action + "\"\r\n";
        Element answer = parse(BoundedHttpClient.ask(local, "POST", control, headers, envelope(action, arguments)));
        if (answer.getElementsByTagNameNS("*", action + "Response").getLength() == 0) {
            throw new Fault(number(answer, "errorCode"), text(answer, "errorDescription"));
        }
        return answer;
    }

    private static Element parse(byte[] xml) throws IOException {
        try {
            var factory = DocumentBuilderFactory.newInstance(JDK_XML_PARSER, null);
            factory.setNamespaceAware(true);
            // A DOCTYPE could name files and addresses for the parser to fetch.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", "32");
            DocumentBuilder parser = factory.newDocumentBuilder();
            // The default one prints to the player's terminal.
            parser.setErrorHandler(new DefaultHandler());
            return parser.parse(new ByteArrayInputStream(xml)).getDocumentElement();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException("The answer is not UPnP", e);
        } catch (FactoryConfigurationError onAndroid) {
            throw new IOException("This platform has no XML parser that is safe for a router's answers", onAndroid);
        }
    }

    private static String text(Element parent, String name) {
        Node node = parent.getElementsByTagNameNS("*", name).item(0);
        return node == null ? "" : node.getTextContent().strip();
    }

    private static int number(Element parent, String name) {
        String text = text(parent, name);
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    }
}
