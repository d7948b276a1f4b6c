package dev.evenstep.net;

import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.net.port.Address;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Redirect;
import java.util.Optional;

/**
 * Where a server is: {@code evenstep://HOST:PORT#PIN}.
 *
 * @param host a name or an IP address, in lower case and without brackets
 * @param pin names the server's key; with it, no other key is accepted
 */
public record ServerAddress(String host, int port, Optional<String> pin) {
    private static final String FORM = "A server's address looks like evenstep://HOST:PORT or HOST.";

    /** Throws {@link IllegalArgumentException} for a part that is not valid. */
    public ServerAddress {
        host = new Address(host, port).host();
        pin = pin.map(Pin::parse);
    }

    /**
     * Reads an address as people type or paste it. The scheme, the port and the pin may be left out.
     *
     * @throws IllegalArgumentException with one line that names the cause
     */
    public static ServerAddress parse(String text) {
        Pasted pasted = Pasted.of(text);
        String quoted = "'" + Text.clean(pasted.text(), 100) + "'";
        if (pasted.text().isEmpty()) {
            throw new IllegalArgumentException("The server's address is empty. " + FORM);
        } else if (pasted.isForeign()) {
            throw new IllegalArgumentException(quoted + " is not an Evenstep address. " + FORM);
        } else if (!pasted.code().isEmpty()) {
            throw new IllegalArgumentException(quoted + " has a room code, so it is an invite. For the server's"
                    + " address, leave out /" + Text.clean(pasted.code(), 20) + ".");
        }
        return pasted.server();
    }

    static ServerAddress of(Redirect redirect) throws Malformed {
        try {
            return new ServerAddress(redirect.host(), redirect.port(), Optional.of(redirect.pin()));
        } catch (IllegalArgumentException e) {
            throw new Malformed("a redirection to no valid address and pin");
        }
    }

    /** The invite to one of this server's rooms. */
    public Invite invite(RoomCode code) {
        return new Invite(host, port, code, pin);
    }

    ServerAddress withPin(String pin) {
        return new ServerAddress(host, port, Optional.of(pin));
    }

    Address address() {
        return new Address(host, port);
    }

    /** The canonical form, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return Pasted.SCHEME + "://" + address() + pin.map(text -> "#" + text).orElse("");
    }
}
