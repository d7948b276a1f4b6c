package dev.evenstep.net.web;

import dev.evenstep.Bytes;
import dev.evenstep.net.store.PemFile;
import dev.evenstep.net.trust.SelfSignedCertificate;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.security.KeyPair;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.util.encoders.Hex;

/**
 * The certificate that WebTransport shows. A browser accepts one by its hash, with no authority, if it lasts under 14 days. The hash comes
 * over the control stream, so this is as trustworthy as that is.
 */
record WebTransportCertificate(QuicSslContext tls, String hash, Instant renewAt) {
    /** It is valid for this long before and after its use, for browsers whose clocks are wrong. */
    private static final Duration MARGIN = Duration.ofDays(3);

    private static final Duration USE = Duration.ofDays(7);

    static WebTransportCertificate create() {
        Instant now = Instant.now();
        KeyPair pair = PemFile.newKeyPair();
        try {
            X509Certificate certificate = new JcaX509CertificateConverter()
                    .getCertificate(SelfSignedCertificate.of(
                            pair, now.minus(MARGIN), now.plus(USE).plus(MARGIN)));
            QuicSslContext tls = QuicSslContextBuilder.forServer(pair.getPrivate(), null, certificate)
                    .applicationProtocols(Http3.supportedApplicationProtocols())
                    .build();
            return new WebTransportCertificate(
                    tls,
                    Hex.toHexString(Bytes.of(certificate.getEncoded()).sha256().toArray()),
                    now.plus(USE));
        } catch (CertificateException e) {
            throw new IllegalStateException("This JDK cannot read a certificate of its own key.", e);
        }
    }

    WebTransportCertificate renewedIfDue() {
        return Instant.now().isBefore(renewAt) ? this : create();
    }
}
