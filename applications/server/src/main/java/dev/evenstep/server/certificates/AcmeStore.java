package dev.evenstep.server.certificates;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.store.HomeFile;
import dev.evenstep.net.store.PemFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files in the home's {@code acme} folder. Each is a version line and then PEM, for the owner alone.
 *
 * <pre>
 * account-key.pem      the account's private key and public key
 * certificate-ID.pem   a private key and its chain
 * </pre>
 *
 * ID is a hash of the domain and the directory, so a trial with a staging authority leaves the real certificate alone.
 */
final class AcmeStore {
    private static final Logger LOG = LoggerFactory.getLogger(AcmeStore.class);
    private final PemFile account;
    private final PemFile certificate;

    AcmeStore(Home home, AcmeSettings settings) {

        UUID id = UUID.nameUUIDFromBytes((settings.domain() + " " + settings.directory()).getBytes(UTF_8));
        account = new PemFile(new HomeFile(home, "acme/account-key.pem"), "ACME account key");
        certificate = new PemFile(new HomeFile(home, "acme/certificate-" + id + ".pem"), "ACME certificate");
    }

    /** Makes it on first use. */
    KeyPair accountKey() throws IOException {
        String stored = account.readOrCreate(KeyPair::getPublic);
        try {
            List<Object> blocks = PemFile.blocks(stored);
            var converter = new JcaPEMKeyConverter();
            var privateKey = converter.getPrivateKey((PrivateKeyInfo) blocks.get(0));
            return new KeyPair(converter.getPublicKey((SubjectPublicKeyInfo) blocks.get(1)), privateKey);
        } catch (IOException | RuntimeException e) {
            Path file = account.file().path();
            throw new IOException(file + " is damaged. Restore it, or delete it to get a new account.", e);
        }
    }

    /** It may have expired. A damaged one counts as none, since a new one costs only an order. */
    Optional<HostKey> certificate() throws IOException {
        boolean exists = certificate.read().isPresent();
        Path file = certificate.file().path();
        try {
            return exists ? Optional.of(HostKey.given(file, file)) : Optional.empty();
        } catch (IOException e) {
            LOG.warn("{} A new certificate will replace it.", e.getMessage());
            return Optional.empty();
        }
    }

    void save(HostKey issued) throws IOException {
        certificate.write(issued.key(), issued.chain());
    }
}
