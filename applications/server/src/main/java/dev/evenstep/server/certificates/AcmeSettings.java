package dev.evenstep.server.certificates;

import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.Setting;
import io.netty.util.NetUtil;
import java.net.IDN;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;

/**
 * Which certificate to get, and from whom.
 *
 * @param domain the one name on the certificate, which is kept in lower-case ASCII
 * @param directory the certificate authority's ACME directory
 * @param email the contact of a new account
 * @param challengeAddress where HTTP requests to the domain's port 80 arrive
 */
public record AcmeSettings(String domain, URI directory, Optional<String> email, InetSocketAddress challengeAddress) {
    /** Throws {@link IllegalArgumentException} with one line for the operator. */
    public AcmeSettings {
        domain = asciiName(domain);
        if (!"https".equals(directory.getScheme()) || directory.getHost() == null) {
            throw new IllegalArgumentException("The ACME directory must be a URL that begins with https://.");
        }
        if (email.isPresent() && !email.get().matches("[\\w.+'=-]+@[\\w.-]+")) {
            throw new IllegalArgumentException("The ACME email must be one address, such as admin@example.org.");
        }
    }

    /** The settings that {@code config} gives for {@code domain}, with challenges answered on {@code bind}. */
    public static AcmeSettings of(Config config, String domain, InetAddress bind) {
        URI directory = URI.create(config.text(Setting.ACME_DIRECTORY));
        var challenges = new InetSocketAddress(bind, config.number(Setting.ACME_HTTP_PORT));
        return new AcmeSettings(domain, directory, config.given(Setting.ACME_EMAIL), challenges);
    }

    private static String asciiName(String domain) {
        String complaint =
                "The ACME domain must be one DNS name, such as play.example.org: no wildcard, address or port.";
        String name;
        try {
            name = IDN.toASCII(domain.strip().replaceFirst("\\.$", ""), IDN.USE_STD3_ASCII_RULES);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(complaint, e);
        }
        if (name.isEmpty() || NetUtil.isValidIpV4Address(name)) {
            throw new IllegalArgumentException(complaint);
        }
        return name.toLowerCase(Locale.ROOT);
    }
}
