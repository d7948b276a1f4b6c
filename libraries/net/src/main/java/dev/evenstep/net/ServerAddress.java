package dev.evenstep.net;

import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.net.address.Address;
import dev.evenstep.net.address.PastedInvite;
import dev.evenstep.net.trust.KeyPin;
import java.util.Optional;

/**
 * Where a server is, and how to tell it from an impostor: {@code evenstep://HOST:PORT#PIN}, or {@code #ca} in place of the
 * pin. Behind a proxy it may have a path, as in {@code evenstep://HOST:443/games/#ca}.
 *
 * @param host a name or an IP address, in lower case and without brackets
 * @param path empty, or a prefix such as {@code /games}
 * @param pin names the server's key; with it, no other key is accepted
 * @param requiresAuthority whether only a certificate that the trust store verifies for {@code host} is accepted
 */
public record ServerAddress(String host, int port, String path, Optional<String> pin, boolean requiresAuthority) {

    private static final String FORM = "A server's address looks like evenstep://HOST:PORT or HOST.";
    private static final int MAX_PATH_CHARACTERS = 200;

    /** Throws {@link IllegalArgumentException} for a part that is not valid. */
    public ServerAddress {
        host = new Address(host, port).host();
        pin = pin.map(KeyPin::parse);
        if (path.length() > MAX_PATH_CHARACTERS || !path.matches("(/[\\w~-][\\w.~-]*)*")) {
            throw new IllegalArgumentException("'" + Text.clean(path, 80)
                    + "' is not a server's path. One has letters, digits, dots and dashes between single slashes.");
        } else if (pin.isPresent() && requiresAuthority) {
            throw new IllegalArgumentException("An address has a pin or requires an authority, not both.");
        }
    }

    /** An address without a path. Without a pin, the first key that the host shows is trusted. */
    public ServerAddress(String host, int port, Optional<String> pin) {
        this(host, port, "", pin, false);
    }

    /**
     * Reads an address as people type or paste it. The scheme, the port and all from the {@code #} on may be left out.
     *
     * @throws IllegalArgumentException with one line that names the cause
     */
    public static ServerAddress parse(String text) {
        PastedInvite pasted = PastedInvite.of(text);
        String quoted = "'" + Text.clean(pasted.text(), 100) + "'";
        if (pasted.text().isEmpty()) {
            throw new IllegalArgumentException("The server's address is empty. " + FORM);
        } else if (pasted.isForeign()) {
            throw new IllegalArgumentException(quoted + " is not an Evenstep address. " + FORM);
        } else if (pasted.secret().isPresent()
                || !(pasted.path().isEmpty() || pasted.path().endsWith("/"))) {
            throw new IllegalArgumentException(
                    quoted + " has a room code, so it is an invite. For the server's address, leave out /"
                            + Text.clean(pasted.lastSegment(), 20) + ". If that is a path, end it with a slash.");
        }
        return pasted.server(pasted.path().replaceFirst("/$", ""));
    }

    /** The invite to one of this server's rooms, for a player who has typed its code. */
    public Invite invite(RoomCode code) {
        return new Invite(this, code, Optional.empty());
    }

    /** The same place, where only the key with that pin is accepted. */
    public ServerAddress withPin(String pin) {
        return new ServerAddress(host, port, path, Optional.of(pin), false);
    }

    /** The same place, where only a certificate that the trust store verifies is accepted. It outlasts a change of key. */
    public ServerAddress withAuthority() {
        return new ServerAddress(host, port, path, Optional.empty(), true);
    }

    /** Whether {@code other} is this server: it has the same pin, or is the same place and names no other key. */
    public boolean standsFor(ServerAddress other) {
        boolean sameKey = pin.isPresent() ? pin.equals(other.pin) : other.equals(withAuthority());
        return sameKey || other.equals(this) || other.equals(withoutKey());
    }

    /** The same place, where the first key that the host shows is trusted. */
    public ServerAddress withoutKey() {
        return new ServerAddress(host, port, path, Optional.empty(), false);
    }

    /** The host, the port and any path, which tells apart the servers behind one proxy. */
    public String location() {
        return Address.of(this) + path;
    }

    /** What follows the {@code #}; empty if nothing does. */
    String fragment() {
        return requiresAuthority ? PastedInvite.AUTHORITY : pin.orElse("");
    }

    /** The canonical form, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return PastedInvite.SCHEME + "://" + location() + (path.isEmpty() ? "" : "/")
                + (fragment().isEmpty() ? "" : "#" + fragment());
    }
}
