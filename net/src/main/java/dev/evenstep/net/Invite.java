package dev.evenstep.net;

import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.net.port.Address;
import java.util.Optional;

/**
 * Where a room is and how to get in: {@code evenstep://HOST:PORT/CODE#PIN}.
 *
 * @param host a name or an IP address, in lower case and without brackets
 * @param pin names the host's key; with it, no other key is accepted
 */
public record Invite(String host, int port, RoomCode code, Optional<String> pin) {
    private static final String FORM = "An invite looks like evenstep://HOST:PORT/CODE or HOST/CODE.";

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
        Pasted pasted = Pasted.of(text);
        if (pasted.text().isEmpty()) {
            throw new IllegalArgumentException("The invite is empty. " + FORM);
        } else if (pasted.isForeign()) {
            throw new IllegalArgumentException(
                    "'" + Text.clean(pasted.text(), 80) + "' is not an Evenstep invite. " + FORM);
        } else if (pasted.code().isEmpty()) {
            throw new IllegalArgumentException(pasted.bareCode()
                    .map(code -> "A room code needs the host's address too, as in HOST/" + code + ".")
                    .orElse("The invite has no room code. " + FORM));
        }
        return pasted.server().invite(new RoomCode(pasted.code()));
    }

    /** The room code, if {@code text} is no more than that. {@link ServerAddress#invite} makes an invite of it. */
    public static Optional<RoomCode> bareCode(String text) {
        return Pasted.of(text).bareCode();
    }

    /** Where the room is, without its code. */
    public ServerAddress server() {
        return new ServerAddress(host, port, pin);
    }

    Address address() {
        return new Address(host, port);
    }

    /** The canonical form, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return Pasted.SCHEME + "://" + address() + "/" + code
                + pin.map(text -> "#" + text).orElse("");
    }
}
