package dev.evenstep.net;

import dev.evenstep.Limits;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.host.HostedRoom;
import dev.evenstep.net.host.PlayersBackup;
import dev.evenstep.net.web.PlainHttpPolicy;
import dev.evenstep.net.web.WebFiles;
import dev.evenstep.net.web.WebSite;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Immutable settings for hosting and joining. Start from {@link #defaults}. */
public final class Network implements Cloneable {
    /** A join ticket, and the one server that may be shown it. */
    public record Ticket(ServerAddress server, String text) {
        /** Hides the ticket. */
        @Override
        public String toString() {
            return "a ticket for " + server;
        }
    }

    private record PemFiles(Path chain, Path key) {}

    // Each is set only on a new copy, before anyone else has that.
    private Home home = Home.standard();
    private InetSocketAddress bind = new InetSocketAddress(Address.DEFAULT_PORT);
    private @Nullable PemFiles certificate;
    private @Nullable KeyStore trustStore;
    private @Nullable Ticket ticket;
    private Supplier<Impairment> impairment = () -> Impairment.NONE;
    private Duration timeout = Duration.ofSeconds(10);
    private boolean upnp;
    private boolean lan;
    private @Nullable Path webRoot;
    private PlayersBackup.@Nullable Candidate fallback;

    private Network() {}

    /** The standard home and its key, port 7420 of every address, the JDK's trust store, and 10 seconds to connect. */
    public static Network defaults() {
        return new Network();
    }

    private Network with(Consumer<Network> change) {
        try {
            var next = (Network) clone();
            change.accept(next);
            return next;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Where keys, known hosts, seat tokens and reports are kept. */
    public Network withHome(Home home) {
        return with(next -> next.home = home);
    }

    /** The one address on which a host listens. */
    public Network withBind(InetAddress address) {
        return with(next -> next.bind = new InetSocketAddress(address, bind.getPort()));
    }

    /** A host's port, for both TCP and UDP; 0 picks one that is free for both. */
    public Network withPort(int port) {
        Limits.check("The port", port, 0, 65535);
        return with(next -> next.bind = new InetSocketAddress(bind.getAddress(), port));
    }

    /** A host's certificate chain, its own first, and its unencrypted key, in place of those in its home. */
    public Network withCertificate(Path chainPem, Path keyPem) {
        return with(next -> next.certificate = new PemFiles(chainPem, keyPem));
    }

    /** The authorities that a guest trusts, in place of the JDK's, when an invite has no pin. */
    public Network withTrustStore(KeyStore trustStore) {
        return with(next -> next.trustStore = trustStore);
    }

    /**
     * A join ticket from the game's backend, with which to create, browse and join. It is shown only to a host that proves
     * to be {@code server}, and to the nodes which that one names. So an invite from a stranger cannot draw it out.
     */
    public Network withTicket(ServerAddress server, String ticket) {
        Limits.check("A ticket's length", ticket.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        return with(next -> next.ticket = new Ticket(server, ticket.strip()));
    }

    /** Puts a guest behind a bad link. A host ignores it. */
    public Network withImpairment(Impairment impairment) {
        return withImpairment(() -> impairment);
    }

    /** A bad link that may change during a match. It is asked for each packet, on any thread. */
    public Network withImpairment(Supplier<Impairment> impairment) {
        return with(next -> next.impairment = impairment);
    }

    /** How long a guest tries to connect, and how long a host gives each guest to finish its handshakes. */
    public Network withTimeout(Duration timeout) {
        if (timeout.toMillis() < 1 || timeout.toHours() >= 1) {
            throw new IllegalArgumentException("The timeout must be at least a millisecond, and less than an hour.");
        }
        return with(next -> next.timeout = timeout);
    }

    /**
     * Whether a room in this process asks the router to forward its port, which lets the whole internet reach that
     * port until the room closes. Off by default. {@link Hosted#mapping} tells what came of it.
     */
    public Network withUpnp(boolean upnp) {
        return with(next -> next.upnp = upnp);
    }

    /**
     * Whether a room in this process tells everyone on the local network its invite, its game and its owner's name, for
     * {@link LanRooms} to find. Off by default. {@link Hosted#lanFailure} tells if it could not. Both need the
     * optional library {@code org.jmdns:jmdns}.
     */
    public Network withLan(boolean lan) {
        return with(next -> next.lan = lan);
    }

    /**
     * Has a room in this process serve the page in {@code folder} on its own port, and let browsers join. Off by default. That is plain
     * http, which anyone who can watch the local network can read and alter. So only this machine's own subnets get it, and it cannot go
     * with {@link #withUpnp}. The folder is read when the room opens. {@link Hosted#webLinks} gives the links.
     */
    public Network withWeb(Path folder) {
        return with(next -> next.webRoot = folder);
    }

    /**
     * Has a room in this process go on at {@code server} if its hosting player quits or is lost. That server is sent the room's journal as it
     * goes, with any hidden state, and guests are told of it: see {@link dev.evenstep.Netplay#backup}. {@link Hosted#fallbackTrouble} tells if it
     * will not have the room.
     */
    public Network withFallback(ServerAddress server) {
        return withFallback(server, "");
    }

    /** The same, for a server that requires a {@code key} of those who create rooms. */
    public Network withFallback(ServerAddress server, String key) {
        Limits.check("A key's length", key.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        return with(next -> next.fallback = new PlayersBackup.Candidate(server, key.strip()));
    }

    /** See {@link #withHome}. */
    public Home home() {
        return home;
    }

    /** Empty for the JDK's. */
    public Optional<KeyStore> trustStore() {
        return Optional.ofNullable(trustStore);
    }

    /** See {@link #withTicket}. */
    public Optional<Ticket> ticket() {
        return Optional.ofNullable(ticket);
    }

    /** The bad link as it is now. */
    public Impairment impairment() {
        return impairment.get();
    }

    /** See {@link #withTimeout}. */
    public Duration timeout() {
        return timeout;
    }

    /** Reads or makes the host's key, and reads its page. */
    HostedRoom.Settings hostSettings() throws IOException {
        if (webRoot != null && upnp) {
            throw new IllegalArgumentException(
                    "The web page has no encryption, so it cannot go with a port that the router forwards. For friends on the internet, use a server.");
        }
        Optional<WebSite> site = webRoot == null
                ? Optional.empty()
                : Optional.of(new WebSite(
                        new WebFiles(webRoot), "", Optional.of(PlainHttpPolicy.ofOwnSubnets()), List.of(), false));
        HostKey key = certificate == null ? HostKey.of(home) : HostKey.given(certificate.chain(), certificate.key());
        long heapBytes = Runtime.getRuntime().maxMemory();
        return new HostedRoom.Settings(
                home, key, bind, timeout, upnp, lan, site, heapBytes, this, Optional.ofNullable(fallback));
    }
}
