package dev.evenstep.server.certificates;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.netty.FailureText;
import dev.evenstep.net.store.OwnerOnlyFiles;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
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
    private static final String ACCOUNT_HEADER = "Evenstep ACME account key, version ";
    private static final String CERTIFICATE_HEADER = "Evenstep ACME certificate, version ";
    private static final String VERSION = "1";

    private final Path accountFile;
    private final Path certificateFile;

    AcmeStore(Home home, AcmeSettings settings) {
        Path folder = home.path().resolve("acme");
        UUID id = UUID.nameUUIDFromBytes((settings.domain() + " " + settings.directory()).getBytes(UTF_8));
        accountFile = folder.resolve("account-key.pem");
        certificateFile = folder.resolve("certificate-" + id + ".pem");
    }

    static KeyPair newKeyPair() {
        try {
            var generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot make a P-256 key.", e);
        }
    }

    /** Makes it on first use. */
    KeyPair accountKey() throws IOException {
        Optional<String> stored = read(accountFile, ACCOUNT_HEADER);
        if (stored.isEmpty()) {
            KeyPair key = newKeyPair();
            write(accountFile, ACCOUNT_HEADER, List.of(new JcaPKCS8Generator(key.getPrivate(), null), key.getPublic()));
            return key;
        }
        try (var pem = new PEMParser(new StringReader(stored.get()))) {
            var converter = new JcaPEMKeyConverter();
            var privateKey = converter.getPrivateKey((PrivateKeyInfo) pem.readObject());
            return new KeyPair(converter.getPublicKey((SubjectPublicKeyInfo) pem.readObject()), privateKey);
        } catch (IOException | RuntimeException e) {
            throw new IOException(accountFile + " is damaged. Restore it, or delete it to get a new account.", e);
        }
    }

    /** It may have expired. A damaged one counts as none, since a new one costs only an order. */
    Optional<HostKey> certificate() throws IOException {
        if (read(certificateFile, CERTIFICATE_HEADER).isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(HostKey.given(certificateFile, certificateFile));
        } catch (IOException e) {
            LOG.warn("{} A new certificate will replace it.", e.getMessage());
            return Optional.empty();
        }
    }

    void save(HostKey certificate) throws IOException {
        var blocks = new ArrayList<Object>();
        blocks.add(new JcaPKCS8Generator(certificate.key(), null));
        blocks.addAll(certificate.chain());
        write(certificateFile, CERTIFICATE_HEADER, blocks);
    }

    private static Optional<String> read(Path file, String header) throws IOException {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new IOException("Cannot read " + file + ": " + FailureText.of(e) + ".", e);
        }
        String first = text.lines().findFirst().orElse("");
        if (first.matches(header + "\\d+") && !first.equals(header + VERSION)) {
            throw new IOException(
                    file + " is of version " + first.substring(header.length()) + ". Update Evenstep to read it.");
        }
        return Optional.of(text);
    }

    private static void write(Path file, String header, List<Object> blocks) throws IOException {
        var text = new StringWriter().append(header + VERSION + "\n");
        try (var pem = new JcaPEMWriter(text)) {
            for (Object block : blocks) {
                pem.writeObject(block);
            }
        }
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            Files.deleteIfExists(draft);
            Files.writeString(
                    OwnerOnlyFiles.file(draft), text.toString(), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new IOException("Cannot write " + file + ": " + FailureText.of(e) + ".", e);
        }
    }
}
