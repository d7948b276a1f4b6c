package dev.evenstep.session;

import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Variant;
import java.util.List;

/** The ways to play that the menu offers. */
public enum WayToPlay {
    SOLO(Phrase.PLAY_SOLO, 1, 1, 1),
    BOTS(Phrase.PLAY_BOTS, 1, 2, Limits.SEATS),
    TWO(Phrase.PLAY_TWO, 2, 2, Limits.LOCAL_SEATS),
    HOST(Phrase.HOST_ROOM, 1, 2, Limits.SEATS),
    CREATE(Phrase.HOST_ON_SERVER, 1, 2, Limits.SEATS),
    BROWSE(Phrase.BROWSE_ROOMS, 1, 1, Limits.SEATS),
    JOIN(Phrase.JOIN_ROOM, 1, 1, Limits.SEATS);

    public final Phrase title;

    final int people;
    private final int minSeats;
    private final int maxSeats;

    WayToPlay(Phrase title, int people, int minSeats, int maxSeats) {
        this.title = title;
        this.people = people;
        this.minSeats = minSeats;
        this.maxSeats = maxSeats;
    }

    /** The game's rules that can be played this way, each with the seats that it can then have. */
    List<Variant> rules(GameType<?> type) {
        boolean isLocal = this == SOLO || this == BOTS || this == TWO;
        int most = isLocal && !type.hasBot() ? people : maxSeats;
        return type.info().variants().stream()
                .filter(rule -> Math.max(minSeats, rule.minSeats()) <= Math.min(most, rule.maxSeats()))
                // A rule that needs views keeps from each player what the other sees, which one screen cannot.
                .filter(rule -> people == 1 || !type.info().modes(rule).stream().allMatch(Mode.AUTHORITATIVE::equals))
                .map(rule -> new Variant(
                        rule.name(),
                        Math.max(minSeats, rule.minSeats()),
                        Math.min(most, rule.maxSeats()),
                        rule.modes()))
                .toList();
    }
}
