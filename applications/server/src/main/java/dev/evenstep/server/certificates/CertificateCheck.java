package dev.evenstep.server.certificates;

import dev.evenstep.net.trust.HostCheckingTrustManager;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CertificateParsingException;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges the server's own certificate as a client with the JDK's trust store would. */
final class CertificateCheck {
    private static final int DNS_NAME = 2;
    private static final int IP_ADDRESS = 7;

    private CertificateCheck() {}

    /** Whether the chain leads to an authority. Its dates are left aside: one that has expired is renewed under the same authority. */
    static boolean hasAuthority(List<X509Certificate> chain) {
        try {

            var own = new X509CertSelector();
            own.setCertificate(chain.get(0));
            X509Certificate[] authorities =
                    HostCheckingTrustManager.authorities(null).getAcceptedIssuers();
            Stream<TrustAnchor> anchors = Stream.of(authorities).map(authority -> new TrustAnchor(authority, null));
            var path = new PKIXBuilderParameters(anchors.collect(Collectors.toSet()), own);
            path.setRevocationEnabled(false);
            path.setDate(Collections.max(chain, Comparator.comparing(X509Certificate::getNotBefore))
                    .getNotBefore());
            path.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(chain)));
            CertPathBuilder.getInstance("PKIX").build(path);
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    static boolean covers(X509Certificate certificate, String host) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
        String wildcard = host.replaceFirst("^[^.]+", "*");
        Predicate<String> isName = name -> name.equalsIgnoreCase(host) || name.equalsIgnoreCase(wildcard);
        Stream<InetAddress> addresses =
                names(certificate, IP_ADDRESS).map(NetUtil::createInetAddressFromIpAddressString);
        return address == null ? names(certificate, DNS_NAME).anyMatch(isName) : addresses.anyMatch(address::equals);
    }

    /** The first name that it is for, wildcards aside. */
    static Optional<String> firstName(X509Certificate certificate) {
        return names(certificate, DNS_NAME)
                .filter(name -> !name.startsWith("*"))
                .findFirst();
    }

    private static Stream<String> names(X509Certificate certificate, int type) {
        try {
            return Stream.ofNullable(certificate.getSubjectAlternativeNames())
                    .flatMap(Collection::stream)
                    .filter(name -> name.get(0).equals(type))
                    .map(name -> String.valueOf(name.get(1)));
        } catch (CertificateParsingException e) {
            return Stream.empty();
        }
    }
}
