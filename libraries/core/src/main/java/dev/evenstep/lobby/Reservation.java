package dev.evenstep.lobby;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.protocol.Codec;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What a game's backend has fixed of a room, beside its rules. The room plays one match, which starts when everyone on the roster is there and
 * ready. No member can change any of it.
 *
 * @param reference the backend's own name for the match, which comes back in its result
 * @param roster who has each of the members' seats
 * @param waitSeconds how long the room waits for its match to begin
 */
public record Reservation(String reference, Bytes setup, List<Player> roster, int waitSeconds) {
    public static final int MAX_REFERENCE_CHARACTERS = 128;
    public static final int MAX_WAIT_SECONDS = 24 * 60 * 60;

    private static final Codec<Player> PLAYER = Codec.record(f -> new Player(
            f.next(Player::subject, Codec.text(Limits.IDENTITY_CHARACTERS)), f.next(Player::setup, Codec.BYTES)));

    static final Codec<Reservation> CODEC = Codec.record(f -> new Reservation(
            f.next(Reservation::reference, Codec.text(MAX_REFERENCE_CHARACTERS)),
            f.next(Reservation::setup, Codec.BYTES),
            f.next(Reservation::roster, PLAYER.list(Limits.SEATS)),
            f.next(Reservation::waitSeconds, Codec.VARINT)));

    /** A ticket's subject, and the setup bytes of its seat. */
    public record Player(String subject, Bytes setup) {}

    /** Throws an {@link IllegalArgumentException} that says what is wrong. */
    public Reservation {
        requireClean("The reference", reference, MAX_REFERENCE_CHARACTERS);
        Limits.check("The number of players", roster.size(), 1, Limits.SEATS);
        Limits.check("The wait in seconds", waitSeconds, 1, MAX_WAIT_SECONDS);
        Limits.check("The size of the setup bytes", setup.size(), 0, Limits.SETUP_BYTES);
        var subjects = new HashSet<String>();
        for (Player player : roster) {
            requireClean("A subject", player.subject(), Limits.IDENTITY_CHARACTERS);
            Limits.check("The size of a seat's setup bytes", player.setup().size(), 0, Limits.SETUP_BYTES);
            if (player.subject().isEmpty() || !subjects.add(player.subject())) {
                throw new IllegalArgumentException(
                        "Each player needs a subject of its own, which '" + player.subject() + "' is not.");
            }
        }
        int seatBytes =
                roster.stream().mapToInt(player -> player.setup().size()).sum();
        Limits.check("The size of all seats' setup bytes", seatBytes, 0, Limits.SEAT_SETUP_BYTES);
        roster = List.copyOf(roster);
    }

    private static void requireClean(String what, String text, int maxCharacters) {
        if (!text.equals(Text.clean(text, maxCharacters))) {
            throw new IllegalArgumentException(
                    what + " must be up to " + maxCharacters + " printable characters, with no space at either end.");
        }
    }

    /** The seat that is kept for a verified identity, if one is. */
    OptionalInt seatOf(String identity) {
        return IntStream.range(0, roster.size())
                .filter(seat -> roster.get(seat).subject().equals(identity))
                .findFirst();
    }

    /** The memory that it takes. */
    public long bytes() {
        return setup.size()
                + roster.stream().mapToLong(player -> player.setup().size()).sum();
    }
}
