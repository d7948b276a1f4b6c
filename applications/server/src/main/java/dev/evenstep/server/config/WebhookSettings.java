package dev.evenstep.server.config;

import dev.evenstep.Bytes;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Locale;

/** Where results are posted, and the key that signs them. */
public record WebhookSettings(URI url, Bytes secret) {
    private static final String SECRET_PREFIX = "whsec_";
    private static final int MIN_SECRET_BYTES = 24;

    /** Throws an {@link IllegalArgumentException} that names the setting at fault. */
    static WebhookSettings read(String url, Path secretFile) {
        return new WebhookSettings(url(url), secret(secretFile));
    }

    /** A result names its players, so it leaves the machine only encrypted. */
    private static URI url(String text) {
        try {
            var url = new URI(text);
            String host = String.valueOf(url.getHost());
            InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
            boolean isLoopback = host.equalsIgnoreCase("localhost") || (literal != null && literal.isLoopbackAddress());
            String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
            if (url.getHost() != null && (scheme.equals("https") || (scheme.equals("http") && isLoopback))) {
                return url;
            }
        } catch (URISyntaxException e) {
            // Its message would repeat the URL, which may hold a token.
        }
        throw Setting.RESULTS_WEBHOOK.bad("must be an https URL, or an http one on this machine");
    }

    private static Bytes secret(Path file) {
        String advice = "must name a file with " + MIN_SECRET_BYTES
                + " or more bytes in Base64, as from 'openssl rand -base64 32'";
        byte[] key;
        try {
            String text = Files.readString(file).replace("\uFEFF", "").replaceAll("\\s", "");
            key = Base64.getDecoder().decode(text.replaceFirst("^" + SECRET_PREFIX, ""));
        } catch (IOException | IllegalArgumentException e) {
            throw Setting.RESULTS_SECRET_FILE.bad(advice);
        }
        if (key.length < MIN_SECRET_BYTES) {
            throw Setting.RESULTS_SECRET_FILE.bad(advice);
        }
        return Bytes.of(key);
    }

    /** Hides both. */
    @Override
    public String toString() {
        return "a webhook";
    }
}
