package dev.evenstep.net;

import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.net.address.PastedInvite;
import dev.evenstep.net.trust.RoomSecret;
import java.util.Optional;

/**
 * Where a room is and how to get in: {@code evenstep://HOST:PORT/CODE#PIN-SECRET}.
 *
 * @param server where the room is, and how to tell its host from an impostor
 * @param secret shows that the code is no guess, so that no limit on guessing can keep its holder out
 */
public record Invite(ServerAddress server, RoomCode code, Optional<String> secret) {
    private static final String FORM = "An invite looks like evenstep://HOST:PORT/CODE or HOST/CODE.";

    /** Throws {@link IllegalArgumentException} for a secret that is not valid. */
    public Invite {
        secret = secret.map(RoomSecret::parse);
    }

    /** An invite without a path or a secret. Throws {@link IllegalArgumentException} for a part that is not valid. */
    public Invite(String host, int port, RoomCode code, Optional<String> pin) {
        this(new ServerAddress(host, port, pin), code, Optional.empty());
    }

    /**
     * Reads an invite as people type or paste it. The scheme, the port and all from the {@code #} on may be left out. It also reads the link that a browser opens.
     *
     * @throws IllegalArgumentException with one line that names the cause
     */
    public static Invite parse(String text) {
        PastedInvite pasted = PastedInvite.of(text);
        if (pasted.text().isEmpty()) {
            throw new IllegalArgumentException("The invite is empty. " + FORM);
        } else if (pasted.isForeign()) {
            throw new IllegalArgumentException(
                    "'" + Text.clean(pasted.text(), 80) + "' is not an Evenstep invite. " + FORM);
        } else if (pasted.lastSegment().isEmpty()) {
            throw new IllegalArgumentException(pasted.bareCode()
                    .map(code -> "A room code needs the host's address too, as in HOST/" + code + ".")
                    .orElse("The invite has no room code. " + FORM));
        }
        return new Invite(
                pasted.server(pasted.pathBeforeLastSegment()), new RoomCode(pasted.lastSegment()), pasted.secret());
    }

    /** The room code, if {@code text} is no more than that. {@link ServerAddress#invite} makes an invite of it. */
    public static Optional<RoomCode> bareCode(String text) {
        return PastedInvite.of(text).bareCode();
    }

    /** A name or an IP address, in lower case and without brackets. */
    public String host() {
        return server.host();
    }

    /** The port of the host's control stream. */
    public int port() {
        return server.port();
    }

    /** Names the host's key; with it, no other key is accepted. */
    public Optional<String> pin() {
        return server.pin();
    }

    /** The same room, reached at {@code other}. */
    public Invite at(ServerAddress other) {
        return new Invite(other, code, secret);
    }

    /** The canonical form, which {@link #parse} reads back. */
    @Override
    public String toString() {
        String fragment = server.fragment() + secret.map(text -> "-" + text).orElse("");
        return PastedInvite.SCHEME + "://" + server.location() + "/" + code
                + (fragment.isEmpty() ? "" : "#" + fragment);
    }
}
