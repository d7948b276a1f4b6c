package dev.evenstep.net;

import dev.evenstep.Limits;
import dev.evenstep.net.port.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Immutable settings for hosting and joining. Start from {@link #defaults}. */
public final class Network {
    final Home home;
    final InetSocketAddress bind;
    final @Nullable PemFiles certificate;
    final @Nullable KeyStore trustStore;
    final Supplier<Impairment> impairment;
    final Duration timeout;
    final boolean upnp;
    final boolean lan;

    final @Nullable Ticket ticket;

    record PemFiles(Path chain, Path key) {}

    /** A join ticket, and the one server that may be shown it. */
    record Ticket(ServerAddress server, String text) {}

    private Network(
            Home home,
            InetSocketAddress bind,
            @Nullable PemFiles certificate,
            @Nullable KeyStore trustStore,
            Supplier<Impairment> impairment,
            Duration timeout,
            boolean upnp,
            boolean lan,
            @Nullable Ticket ticket) {
        this.ticket = ticket;
        this.home = home;
        this.bind = bind;
        this.certificate = certificate;
        this.trustStore = trustStore;
        this.impairment = impairment;
        this.timeout = timeout;
        this.upnp = upnp;
        this.lan = lan;
    }

    /** The standard home and its key, port 7420 of every address, the JDK's trust store, and 10 seconds to connect. */
    public static Network defaults() {
        var everywhere = new InetSocketAddress(Address.DEFAULT_PORT);
        return new Network(
                Home.standard(),
                everywhere,
                null,
                null,
                () -> Impairment.NONE,
                Duration.ofSeconds(10),
                false,
                false,
                null);
    }

    /** Where keys, known hosts, seat tokens and reports are kept. */
    public Network withHome(Home home) {
        return new Network(home, bind, certificate, trustStore, impairment, timeout, upnp, lan, ticket);
    }

    /** The one address on which a host listens. */
    public Network withBind(InetAddress address) {
        return withBind(new InetSocketAddress(address, bind.getPort()));
    }

    /** A host's port, for both TCP and UDP; 0 picks one that is free for both. */
    public Network withPort(int port) {
        return withBind(new InetSocketAddress(bind.getAddress(), Limits.check("The port", port, 0, 65535)));
    }

    private Network withBind(InetSocketAddress bind) {
        return new Network(home, bind, certificate, trustStore, impairment, timeout, upnp, lan, ticket);
    }

    /** A host's certificate chain, its own first, and its unencrypted key, in place of those in its home. */
    public Network withCertificate(Path chainPem, Path keyPem) {
        return new Network(
                home, bind, new PemFiles(chainPem, keyPem), trustStore, impairment, timeout, upnp, lan, ticket);
    }

    /** The authorities that a guest trusts, in place of the JDK's, when an invite has no pin. */
    public Network withTrustStore(KeyStore trustStore) {
        return new Network(home, bind, certificate, trustStore, impairment, timeout, upnp, lan, ticket);
    }

    /**
     * A join ticket from the game's backend, with which to create, browse and join. It is shown only to a host that proves
     * to be {@code server}, and to the nodes which that one names. So an invite from a stranger cannot draw it out.
     */
    public Network withTicket(ServerAddress server, String ticket) {
        Limits.check("A ticket's length", ticket.length(), 0, Limits.CREDENTIAL_CHARACTERS);
        return new Network(
                home,
                bind,
                certificate,
                trustStore,
                impairment,
                timeout,
                upnp,
                lan,
                new Ticket(server, ticket.strip()));
    }

    /** Puts a guest behind a bad link. A host ignores it. */
    public Network withImpairment(Impairment impairment) {
        return withImpairment(() -> impairment);
    }

    /** A bad link that may change during a match. It is asked for each packet, on any thread. */
    public Network withImpairment(Supplier<Impairment> impairment) {
        return new Network(home, bind, certificate, trustStore, impairment, timeout, upnp, lan, ticket);
    }

    /** How long a guest tries to connect, and how long a host gives each guest to finish its handshakes. */
    public Network withTimeout(Duration timeout) {
        if (timeout.toMillis() < 1 || timeout.toHours() >= 1) {
            throw new IllegalArgumentException("The timeout must be at least a millisecond, and less than an hour.");
        }
        return new Network(home, bind, certificate, trustStore, impairment, timeout, upnp, lan, ticket);
    }

    /**
     * Whether a room in this process asks the router to forward its port, which lets the whole internet reach that
     * port until the room closes. Off by default. {@link Hosted#mapping} tells what came of it.
     */
    public Network withUpnp(boolean upnp) {
        return new Network(home, bind, certificate, trustStore, impairment, timeout, upnp, lan, ticket);
    }

    /**
     * Whether a room in this process tells everyone on the local network its invite, its game and its owner's name, for
     * {@link LanRooms} to find. Off by default. {@link Hosted#lanFailure} tells if it could not. Both need the
     * optional library {@code org.jmdns:jmdns}.
     */
    public Network withLan(boolean lan) {
        return new Network(home, bind, certificate, trustStore, impairment, timeout, upnp, lan, ticket);
    }

    HostKey hostKey() throws IOException {
        return certificate == null ? HostKey.of(home) : HostKey.given(certificate.chain(), certificate.key());
    }
}
