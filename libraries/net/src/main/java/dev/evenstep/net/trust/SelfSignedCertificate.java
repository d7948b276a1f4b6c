package dev.evenstep.net.trust;

import java.math.BigInteger;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.CertIOException;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Makes the certificate of a P-256 key that clients know by a hash, and not by an authority's word. */
public final class SelfSignedCertificate {
    private SelfSignedCertificate() {}

    public static X509CertificateHolder of(KeyPair pair, Instant from, Instant until) {
        var name = new X500Name("CN=Evenstep host");
        var serial = new BigInteger(127, new SecureRandom()).add(BigInteger.ONE);
        var builder = new JcaX509v3CertificateBuilder(
                name, serial, Date.from(from), Date.from(until), name, pair.getPublic());
        try {
            // Chromium's WebTransport refuses a certificate that has no extension.
            builder.addExtension(Extension.basicConstraints, false, new BasicConstraints(false));
            return builder.build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()));
        } catch (OperatorCreationException | CertIOException e) {
            throw new IllegalStateException("This JDK cannot sign with a P-256 key.", e);
        }
    }
}
