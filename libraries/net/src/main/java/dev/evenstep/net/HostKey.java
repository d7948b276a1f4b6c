package dev.evenstep.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.netty.FailureText;
import dev.evenstep.net.store.HomeFile;
import dev.evenstep.net.store.PemFile;
import dev.evenstep.net.trust.KeyPin;
import dev.evenstep.net.trust.SelfSignedCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** A host's private key and certificate chain: the ones that it was given, or its own from its home. */
public record HostKey(PrivateKey key, List<X509Certificate> chain) {
    private static final String NAME = "host-key.pem";

    // Clients trust the key, not the dates. RFC 5280 sets this date aside to mean "never".
    private static final Instant NO_EXPIRY = Instant.parse("9999-12-31T23:59:59Z");

    /** The home's key, made on first use. Its file is a version line, then the key and the certificate in PEM. */
    public static HostKey of(Home home) throws IOException {
        var file = new HomeFile(home, NAME);
        String text = new PemFile(file, "host key").readOrCreate(HostKey::selfSigned);
        try {
            return parse(text, text);
        } catch (GeneralSecurityException e) {
            String advice = "Restore it, or delete it to get a new key, which earlier guests will refuse.";
            throw new IOException(file.path() + " is damaged: " + e.getMessage() + ". " + advice, e);
        }
    }

    /** A new key that is stored nowhere, and so tells nobody who its host is. */
    public static HostKey temporary() {
        KeyPair pair = PemFile.newKeyPair();
        try {
            return new HostKey(
                    pair.getPrivate(), List.of(new JcaX509CertificateConverter().getCertificate(selfSigned(pair))));
        } catch (CertificateException e) {
            throw new IllegalStateException("This JDK cannot read a certificate.", e);
        }
    }

    /** Reads a certificate chain and its private key from PEM files. */
    public static HostKey given(Path chainPem, Path keyPem) throws IOException {
        try {
            return parse(read(chainPem), read(keyPem));
        } catch (GeneralSecurityException e) {
            throw new IOException("Cannot use " + chainPem + " with " + keyPem + ": " + e.getMessage() + ".", e);
        }
    }

    /** What an invite says of this key. */
    public String pin() {
        return KeyPin.of(chain.get(0).getPublicKey());
    }

    /** Hides the private key. */
    @Override
    public String toString() {
        return pin();
    }

    private static String read(Path file) throws IOException {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new IOException("Cannot read " + file + ": " + FailureText.of(e) + ".", e);
        }
    }

    private static HostKey parse(String chainPem, String keyPem) throws GeneralSecurityException {
        List<X509Certificate> chain = new ArrayList<>();
        PrivateKey key = null;
        try {
            for (Object block : PemFile.blocks(chainPem)) {
                if (block instanceof X509CertificateHolder certificate) {
                    chain.add(new JcaX509CertificateConverter().getCertificate(certificate));
                }
            }
            for (Object block : PemFile.blocks(keyPem)) {
                if ((block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block)
                        instanceof PrivateKeyInfo info) {
                    key = new JcaPEMKeyConverter().getPrivateKey(info);
                }
            }
        } catch (IOException | CertificateException | RuntimeException e) {
            // BouncyCastle reports bad base64 and bad ASN.1 with several unchecked exceptions.
            throw new GeneralSecurityException("the PEM text cannot be read", e);
        }
        if (chain.isEmpty() || key == null) {
            throw new GeneralSecurityException(
                    "there is no " + (key == null ? "unencrypted private key" : "certificate") + " in PEM form");
        } else if (!isPair(key, chain.get(0).getPublicKey())) {
            throw new GeneralSecurityException("the key does not belong to the first certificate");
        }
        return new HostKey(key, List.copyOf(chain));
    }

    // Without this check the host would start, and every guest's handshake would fail.
    private static boolean isPair(PrivateKey key, PublicKey certified) throws GeneralSecurityException {
        if (!key.getAlgorithm().equals(certified.getAlgorithm())) {
            return false;
        }
        var signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "EC" -> "SHA256withECDSA";
                    case "RSA" -> "SHA256withRSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        return signature.verify(signed);
    }

    private static X509CertificateHolder selfSigned(KeyPair pair) {
        return SelfSignedCertificate.of(pair, Instant.EPOCH, NO_EXPIRY);
    }
}
