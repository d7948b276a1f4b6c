package dev.evenstep.net.address;

import dev.evenstep.net.Invite;
import dev.evenstep.net.ServerAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An invite as a browser opens it: {@code http://HOST:PORT/#CODE-SECRET}. A browser keeps what follows the {@code #} out of its requests. */
public final class WebLink {
    private static final Pattern FORM = Pattern.compile(
            "\\bhttp(?<tls>s?)://(?<host>\\[[^]/\\s]*]|[^:/\\s]+)(?<port>:\\d+)?(?<path>[^?#\\s]*)/(\\?[^#\\s]*)?#(?<code>\\w{5})\\b(?<secret>-\\w*)?",
            Pattern.CASE_INSENSITIVE);

    private WebLink() {}

    /** Of the page itself, where a player can type a code. */
    public static String of(String scheme, ServerAddress server) {
        int usualPort = scheme.equals("https") ? 443 : 80;
        return scheme + "://" + Address.of(server).toString().replaceFirst(":" + usualPort + "$", "") + server.path()
                + "/";
    }

    public static String of(String scheme, Invite invite) {
        return of(scheme, invite.server()) + "#" + invite.code()
                + invite.secret().map(secret -> "-" + secret).orElse("");
    }

    /**
     * The invite that a link in {@code text} stands for, or else {@code text} itself. An https link demands an authority, as a browser would.
     * An http one names no key, so the first that the host shows is trusted.
     */
    static String toInvite(String text) {
        Matcher link = FORM.matcher(text);
        if (!link.find()) {
            return text;
        }
        boolean secure = !link.group("tls").isEmpty();
        String port = link.group("port") != null ? link.group("port") : secure ? ":443" : ":80";
        String fragment =
                (secure ? PastedInvite.AUTHORITY : "") + (link.group("secret") == null ? "" : link.group("secret"));
        return PastedInvite.SCHEME + "://" + link.group("host") + port + link.group("path") + "/" + link.group("code")
                + (fragment.isEmpty() ? "" : "#" + fragment);
    }
}
