package dev.evenstep.net.address;

import dev.evenstep.RoomCode;
import dev.evenstep.net.ServerAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An invite or a server's address as people type or paste it, cut into parts that are yet to be checked.
 *
 * @param text all of it, without the quotes or the sentence around it
 * @param scheme in lower case; this and the other parts are empty if they were left out
 * @param path from the first slash after the address; an invite's ends in its code
 * @param key a pin, or the word that asks for an authority
 */
public record PastedInvite(
        String text, String scheme, String address, String path, Optional<String> key, Optional<String> secret) {
    public static final String SCHEME = "evenstep";

    /** Stands in place of a pin where only an authority's word counts. */
    public static final String AUTHORITY = "ca";

    // What chat programs and shells put around pasted text: spaces of any kind, and quotes of any language.
    private static final String WRAPPING = "[\\s\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}\"'`<>\u201a\u201e\u300c\u300d]";
    private static final Pattern WRAPPED = Pattern.compile("^" + WRAPPING + "+|" + WRAPPING + "+$");
    // A link that was broken before its pin is not picked out, since it would then accept any host's key.
    private static final Pattern LINK = Pattern.compile(
            "\\b" + SCHEME + "://[^" + WRAPPING + "]++(?!" + WRAPPING + "*+#)", Pattern.CASE_INSENSITIVE);
    private static final Pattern PUNCTUATION = Pattern.compile("[.,;:!?)*]+$");
    private static final Pattern PARTS = Pattern.compile(
            "(?<scheme>[^:/#]*://|)(?<address>[^/#]*)(?<path>[^#]*)(?:#(?<key>[^-]*?)(?:-(?<secret>.*?))?/?)?",
            Pattern.DOTALL);

    public static PastedInvite of(String pasted) {
        // An invite says more than a web link does, so it counts if a message has both.
        String text = LINK.matcher(pasted).find() ? pasted : WebLink.toInvite(pasted);
        Matcher link = LINK.matcher(text);
        String bare = link.find()
                ? PUNCTUATION.matcher(link.group()).replaceAll("")
                : WRAPPED.matcher(text).replaceAll("");
        Matcher parts = PARTS.matcher(bare);
        if (!parts.matches()) {
            throw new IllegalStateException("Every part is optional, so any text matches.");
        }
        String scheme = parts.group("scheme").toLowerCase(Locale.ROOT);
        Optional<String> key = Optional.ofNullable(parts.group("key"));
        Optional<String> secret = Optional.ofNullable(parts.group("secret"));
        return new PastedInvite(bare, scheme, parts.group("address"), parts.group("path"), key, secret);
    }

    public String lastSegment() {
        return path.substring(pathBeforeLastSegment().length()).replace("/", "");
    }

    public String pathBeforeLastSegment() {
        return path.replaceFirst("/[^/]*/?$", "");
    }

    public boolean isForeign() {
        return !scheme.isEmpty() && !scheme.equals(SCHEME + "://");
    }

    /** The code, if that is all there is. People who read one out put spaces inside it. */
    public Optional<RoomCode> bareCode() {
        try {
            return Optional.of(new RoomCode(text.replaceAll(WRAPPING, "")));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public ServerAddress server(String serverPath) {
        Address parsed = Address.parse(address);
        boolean authority = key.filter(AUTHORITY::equalsIgnoreCase).isPresent();
        // A # with nothing after it was cut off before its pin, and must not pass for an address without one.
        Optional<String> pin = key.filter(text -> !authority && !(text.isEmpty() && secret.isPresent()));
        return new ServerAddress(parsed.host(), parsed.port(), serverPath, pin, authority);
    }
}
