package dev.evenstep.net;

import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a room is and how to get in: {@code evenstep://HOST:PORT/CODE#PIN}.
 *
 * @param host a name or an IP address, in lower case and without brackets
 * @param pin names the host's key; with it, no other key is accepted
 */
public record Invite(String host, int port, RoomCode code, Optional<String> pin) {
    private static final String SCHEME = "evenstep";
    private static final String FORM = "An invite looks like evenstep://HOST:PORT/CODE or HOST/CODE.";

    // What chat programs and shells put around pasted text: spaces of any kind, and quotes of any language.
    private static final String WRAPPING = "[\\s\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}\"'`<>\u201a\u201e\u300c\u300d]";
    private static final Pattern WRAPPED = Pattern.compile("^" + WRAPPING + "+|" + WRAPPING + "+$");
    private static final Pattern PARTS = Pattern.compile(
            "(?:(?<scheme>[^:/#]*)://)?(?<address>[^/#]*)/?(?<code>[^#]*?)/?(?:#(?<pin>.*?)/?)?", Pattern.DOTALL);

    /** Throws {@link IllegalArgumentException} for a part that is not valid. */
    public Invite {
        host = new Address(host, port).host();
        pin = pin.map(Pin::parse);
    }

    /**
     * Reads an invite as people type or paste it. The scheme, the port and the pin may be left out.
     *
     * @throws IllegalArgumentException with one line that names the cause
     */
    public static Invite parse(String text) {
        String bare = WRAPPED.matcher(text).replaceAll("");
        Matcher parts = PARTS.matcher(bare);
        if (bare.isEmpty() || !parts.matches()) {
            throw new IllegalArgumentException("The invite is empty. " + FORM);
        }
        String scheme = parts.group("scheme");
        String where = parts.group("address");
        if (scheme != null && !scheme.equalsIgnoreCase(SCHEME)) {
            throw new IllegalArgumentException("'" + Text.clean(bare, 80) + "' is not an Evenstep invite. " + FORM);
        } else if (parts.group("code").isEmpty()) {
            throw new IllegalArgumentException(
                    scheme == null && isCode(where)
                            ? "A room code needs the host's address too, as in HOST/" + new RoomCode(where) + "."
                            : "The invite has no room code. " + FORM);
        }
        Address address = Address.parse(where);
        return new Invite(
                address.host(),
                address.port(),
                new RoomCode(parts.group("code")),
                Optional.ofNullable(parts.group("pin")));
    }

    private static boolean isCode(String text) {
        try {
            return new RoomCode(text).text().equalsIgnoreCase(text);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    Address address() {
        return new Address(host, port);
    }

    /** The canonical form, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return SCHEME + "://" + address() + "/" + code
                + pin.map(text -> "#" + text).orElse("");
    }
}
