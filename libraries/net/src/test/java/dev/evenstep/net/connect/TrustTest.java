package dev.evenstep.net.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Bytes;
import dev.evenstep.Options;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RawClient;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.SocketFixture;
import dev.evenstep.net.Sum;
import dev.evenstep.net.host.ClientAddressResolver;
import dev.evenstep.net.host.ConnectionLimiter;
import dev.evenstep.net.host.FirstMessageRouter;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.host.PortListener;
import dev.evenstep.net.netty.ControlStream;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.UdpPort;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.transport.DatagramSender;
import io.netty.util.NetUtil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;

class TrustTest extends SocketFixture {
    @Test
    void aPinAdmitsThatKeyAloneAndRemembersNoKey() throws IOException {
        Invite invite = host(Sum.endless()).invite();
        var wrong = new Invite(invite.host(), invite.port(), invite.code(), Optional.of("A".repeat(26)));

        assertRefused(join(wrong), Reason.WRONG_KEY, "new invite");
        assertThat(folder.resolve("guest")).doesNotExist();
        assertAdmitted(join(invite));
        assertThat(folder.resolve("guest").toFile().list()).containsExactlyInAnyOrder("tokens", "installation", "lock");
    }

    @Test
    void aRememberedKeyIsAcceptedAndAChangedOneIsNot() throws Exception {
        Path knownHosts = folder.resolve("guest/known-hosts");
        var first = host(Sum.endless());
        Evenstep.ask(unpinned("localhost", first.invite()), network("guest"));
        int port = first.invite().port();
        assertThat(knownHosts)
                .content()
                .contains("localhost:" + port + " " + first.invite().pin().orElseThrow());
        first.close();

        var same = host(Sum.endless(), network("host").withPort(port));
        assertAdmitted(join(unpinned("localhost", same.invite())));
        same.close();

        var changed = host(Sum.endless(), network("impostor").withPort(port));
        assertRefused(join(unpinned("localhost", changed.invite())), Reason.WRONG_KEY, knownHosts.toString(), "delete");
        assertAdmitted(join(new Invite(
                "localhost", port, changed.invite().code(), changed.invite().pin())));
    }

    @Test
    void aDamagedListOfHostsAdmitsNobody() throws IOException {
        Path file = Files.writeString(folder.resolve("known-hosts"), "what is this");

        assertRefused(
                join(unpinned("localhost", host(Sum.endless()).invite()), network(folder)),
                Reason.WRONG_KEY,
                file.toString());
    }

    @Test
    void theTrustStoreVouchesOnlyForTheCertifiedName() throws Exception {
        KeyPair authority = pair("EC");
        KeyPair own = pair("RSA");
        X509Certificate root = certify("Authority", authority, authority);
        Path chain = pem("chain.pem", certify("game.test", own, authority), root);
        Path key = pem("key.pem", own.getPrivate());
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        Invite invite =
                host(Sum.endless(), network("host").withCertificate(chain, key)).invite();
        Evenstep.ask(unpinned("game.test", invite), network("trusts nobody").withTrustStore(store));
        store.setCertificateEntry("authority", root);
        String oldKey = ":" + invite.port() + " " + "A".repeat(26) + "\n";
        Files.writeString(folder.resolve("known-hosts"), "game.test" + oldKey + "other.test" + oldKey);
        Network trusting = network(folder).withTrustStore(store);

        assertRefused(join(unpinned("other.test", invite), trusting), Reason.WRONG_KEY, "has changed");
        assertRefused(join(unpinned("game.test", invite), network(folder)), Reason.WRONG_KEY, "has changed");
        assertRefused(
                join(new Invite("game.test", invite.port(), invite.code(), Optional.of("A".repeat(26))), trusting),
                Reason.WRONG_KEY,
                "invite");
        assertAdmitted(join(unpinned("game.test", invite), trusting));
        ServerAddress named = unpinned("game.test", invite).server();
        assertThat(OneShotRequest.ask(
                                named,
                                trusting,
                                "",
                                (ticket, redirected) -> new Ask(
                                        invite.code(), Bytes.of(new byte[MessageCodec.KEY_BYTES]), Credentials.NONE),
                                Playing.class)
                        .toShare())
                .as("a key that is vouched for may be renewed, so invites require its authority, and do not pin it")
                .isEqualTo(named.withAuthority());
        assertThat(folder.resolve("host")).doesNotExist();
    }

    /** Hosts as game.test with a new key that {@code authority} has signed. */
    private Hosted<Sum> hostVouchedBy(KeyPair authority, int port) throws Exception {
        KeyPair own = pair("EC");
        return host(
                Sum.endless(),
                network("host")
                        .withPort(port)
                        .withCertificate(
                                pem("chain.pem", certify("game.test", own, authority)),
                                pem("key.pem", new JcaPKCS8Generator(own.getPrivate(), null))));
    }

    private Network trusting(KeyPair authority, String home) throws Exception {
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry("authority", certify("Authority", authority, authority));
        return network(home).withTrustStore(store);
    }

    @Test
    void anInviteFromAVouchedHostDemandsTheAuthorityOfAClientThatHasNeverBeenThere() throws Exception {
        KeyPair authority = pair("EC");
        var real = hostVouchedBy(authority, 0);
        int port = real.invite().port();
        var guest = Evenstep.enter(
                unpinned("game.test", real.invite()), Sum.TYPE, Sum.KEYS, new Options(), trusting(authority, "guest"));
        assertAdmitted(seat(guest.netplay()));
        Invite passedOn = Invite.parse(guest.invite().toString());
        assertThat(passedOn.toString()).endsWith("#ca-" + real.invite().secret().orElseThrow());
        real.close();

        host(Sum.endless(), network("impostor").withPort(port));

        assertRefused(join(passedOn, trusting(authority, "newcomer")), Reason.WRONG_KEY, "No authority vouches");
        assertThat(folder.resolve("newcomer")).doesNotExist();
    }

    @Test
    void onceAnAuthorityHasVouchedForAnAddressAKeyThatWasRememberedThereNoLongerCounts() throws Exception {
        KeyPair authority = pair("EC");
        Network guest = trusting(authority, "guest");
        var impostor = host(Sum.endless(), network("impostor"));
        int port = impostor.invite().port();
        Path knownHosts = Files.createDirectories(folder.resolve("guest")).resolve("known-hosts");
        Files.writeString(
                knownHosts,
                "# mine\r\nVersion 1\r\ngame.test:" + port + " "
                        + impostor.invite().pin().orElseThrow() + "\r\n");
        Evenstep.ask(unpinned("game.test", impostor.invite()), guest);
        impostor.close();
        try (var real = hostVouchedBy(authority, port)) {
            Evenstep.ask(unpinned("game.test", real.invite()), guest);
        }
        try (var renewed = hostVouchedBy(authority, port)) {
            Evenstep.ask(unpinned("game.test", renewed.invite()), guest);
        }

        var again = host(Sum.endless(), network("impostor").withPort(port));

        assertRefused(join(unpinned("game.test", again.invite()), guest), Reason.WRONG_KEY, "One did before");
        assertThat(knownHosts)
                .content()
                .startsWith("# mine\r\nVersion 2\r\n")
                .endsWith("game.test:" + port + " ca\r\n");
    }

    @Test
    void aGivenKeyMustBelongToItsCertificate() throws Exception {
        KeyPair own = pair("EC");
        Path chain = pem("chain.pem", certify("game.test", own, own));
        Path other = pem("other.pem", new JcaPKCS8Generator(pair("EC").getPrivate(), null));

        assertThatThrownBy(() -> HostKey.given(chain, other))
                .hasMessageContainingAll(other.toString(), "does not belong");
        assertThatThrownBy(() -> HostKey.given(chain, chain)).hasMessageContaining("no unencrypted private key");
        assertThatThrownBy(() -> HostKey.given(chain, folder.resolve("none"))).hasMessageContaining("no such file");
    }

    @Test
    void aCopiedCertificateWithoutItsKeyIsNotRemembered() throws Exception {
        KeyPair real = pair("EC");
        try (var server = tlsServer(pair("EC").getPrivate(), certify("game.test", real, real))) {
            var guest = join(at("localhost", server.getLocalPort()));
            try (Socket accepted = server.accept()) {
                RawClient.awaitEnd(accepted);
            }

            assertRefused(guest, Reason.UNREACHABLE, "not an Evenstep host");
            assertThat(folder.resolve("guest")).doesNotExist();
        }
    }

    @Test
    void aHostWithTheWrongKeyIsToldNothing() throws Exception {
        KeyPair own = pair("EC");
        try (var server = tlsServer(own.getPrivate(), certify("game.test", own, own))) {
            var guest = join(new Invite("localhost", server.getLocalPort(), CODE, Optional.of("A".repeat(26))));
            var heard = new ByteArrayOutputStream();
            try (Socket accepted = server.accept()) {
                accepted.setSoTimeout((int) TIMEOUT.toMillis());
                accepted.getInputStream().transferTo(heard);
            } catch (SocketException | SSLException reset) {
                // The guest hangs up without a goodbye.
            }

            assertRefused(guest, Reason.WRONG_KEY, "invite");
            assertThat(heard.toByteArray()).isEmpty();
        }
    }

    @Test
    void aPlayersRoomIsNeverShownATicket() throws Exception {
        HostKey key = HostKey.of(Home.at(folder));
        var first = new CompletableFuture<byte[]>();
        var loop = new IoLoop("test-host");
        var limiter = new ConnectionLimiter(
                () -> PortListener.Bounds.ofHost(TIMEOUT), new MemoryBudget(() -> MemoryBudget.Size.of(1L << 30)));
        var listener = new PortListener(loop, limiter, ClientAddressResolver.DIRECT, new PortListener.Service() {
            @Override
            public ControlStream.Receiver opened(ControlStream stream) {
                return new FirstMessageRouter(loop, stream, TIMEOUT, (line, hello) -> {
                    first.complete(MessageCodec.encode(hello));
                    return Optional.empty();
                });
            }

            @Override
            public void datagram(DatagramSender from, byte[] bytes) {}
        });
        listener.useKey(key);
        try {
            var local = new InetSocketAddress(LOOPBACK, 0);
            Invite invite = at("127.0.0.1", listener.bind(local, UdpPort.Plan.beside(local, List.of(loop))));
            seat(Evenstep.join(
                    invite, Sum.TYPE, Sum.KEYS, new Options().name("Ada").ticket("my-ticket"), network("guest")));
            until(first::isDone);

            assertThat(new String(first.join(), UTF_8)).contains("Ada").doesNotContain("my-ticket");
        } finally {
            loop.stop();
            loop.awaitStop();
        }
    }

    @Test
    void aServerOnTheInternetCannotSendAClientOnToItsOwnMachine() throws Exception {
        ServerAddress own = host(Sum.endless()).invite().server();
        var loop = new IoLoop("test-dial");
        try {
            ConnectAttempt dial = new ConnectAttempt(
                    loop,
                    own,
                    network("guest"),
                    Optional.of(NetUtil.createInetAddressFromIpAddressString("203.0.113.1")));

            assertThatThrownBy(() -> dial.open(null)).hasMessageContaining("private address");
        } finally {
            loop.stop();
            loop.awaitStop();
        }
    }

    @Test
    void tls12IsRefused() throws Exception {
        try (var old = new RawClient(host(Sum.endless()).invite().port(), "TLSv1.2")) {
            assertThatThrownBy(old.socket::startHandshake)
                    .isInstanceOf(SSLHandshakeException.class)
                    .hasMessageContaining("protocol_version");
        }
    }

    private static ServerSocket tlsServer(PrivateKey key, X509Certificate certificate) throws Exception {
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        char[] password = "test".toCharArray();
        store.setKeyEntry("key", key, password, new X509Certificate[] {certificate});
        var keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, password);
        var tls = SSLContext.getInstance("TLSv1.3");
        tls.init(keys.getKeyManagers(), null, null);
        return tls.getServerSocketFactory().createServerSocket(0, 1, LOOPBACK);
    }

    private static KeyPair pair(String algorithm) throws GeneralSecurityException {
        var generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(algorithm.equals("EC") ? 256 : 2048);
        return generator.generateKeyPair();
    }

    private static X509Certificate certify(String name, KeyPair subject, KeyPair issuer) throws Exception {
        var builder = new JcaX509v3CertificateBuilder(
                        new X500Name("CN=Authority"),
                        BigInteger.valueOf(name.length()),
                        Date.from(Instant.EPOCH),
                        Date.from(Instant.now().plusSeconds(3600)),
                        new X500Name("CN=" + name),
                        subject.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(subject.equals(issuer)))
                .addExtension(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.dNSName, name)));
        var signer = new JcaContentSignerBuilder("SHA256withECDSA").build(issuer.getPrivate());
        return new JcaX509CertificateConverter().getCertificate(builder.build(signer));
    }

    private Path pem(String name, Object... blocks) throws IOException {
        try (var out = new JcaPEMWriter(Files.newBufferedWriter(folder.resolve(name)))) {
            for (Object block : blocks) {
                out.writeObject(block);
            }
        }
        return folder.resolve(name);
    }
}
