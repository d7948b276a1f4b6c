package dev.evenstep.session;

import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Late;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The words for a member's situation. */
public final class Wording {
    private Wording() {}

    public static String clock(int ticks, int tickRate) {
        int seconds = ticks / tickRate;
        return String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    }

    public static String title(Ending.Reason reason) {
        return switch (reason) {
            case FINISHED -> "Game over";
            case TICK_LIMIT -> "Time is up";
            case LEFT -> "The match is over";
            case KICKED -> "You were removed";
            case HOST_LOST -> "The host is gone";
            case PLAYER_LOST -> "A player is gone";
            case DESYNC -> "The game went out of sync";
            case LEFT_BEHIND -> "You could not catch up";
            case GAME_ERROR -> "The game failed";
        };
    }

    /** A few names in full, and otherwise the first and a count. */
    static String names(List<String> names) {
        return names.size() <= 2
                ? String.join(" and ", names)
                : names.get(0) + " and " + (names.size() - 1) + " others";
    }

    /** Empty if nobody is blamed, or that member has left. */
    public static Optional<Lobby.Member> blamed(Desync desync, Optional<Lobby> lobby) {
        return desync.blamed().isEmpty()
                ? Optional.empty()
                : lobby.flatMap(room -> room.member(desync.blamed().getAsInt()));
    }

    public static String desync(Desync desync, Optional<Lobby> lobby) {
        if (desync.blamed().isEmpty()) {
            return "The games differ, and there is no majority to repair them.";
        }
        return blamed(desync, lobby).map(Lobby.Member::name).orElse("A member")
                + " is out of sync, and is being repaired.";
    }

    public static String report(String location) {
        return "Report: " + location;
    }

    public static String access(Lobby.Access access) {
        return switch (access) {
            case PRIVATE -> "private: for those who have the code";
            case LISTED -> "listed: anyone can find it";
            case LOCKED -> "locked: nobody new can come in";
        };
    }

    public static String rules(Rules rules) {
        String late = rules.late() == Late.WAIT ? " · waits for late input" : " · fills in late input";
        return rules.variant() + " · " + rules.seats() + (rules.seats() == 1 ? " seat · " : " seats · ")
                + Text.slug(rules.mode()) + (rules.mode().hasViews() ? "" : late);
    }

    /** Counts a room's seats, for one that has too many to list. */
    public static String attendance(Lobby lobby) {
        int taken = lobby.members().stream()
                .mapToInt(member -> member.seats().size())
                .sum();
        int ready = lobby.members().stream()
                .filter(Lobby.Member::ready)
                .mapToInt(member -> member.seats().size())
                .sum();
        int bots = lobby.rules().views().bots();
        return taken + " seated, " + ready + " ready, " + (lobby.rules().memberSeats() - taken) + " free"
                + (bots == 0 ? "" : ", and " + bots + (bots == 1 ? " bot" : " bots"));
    }

    public static String authority(Lobby.Member member) {
        return member.name() + "'s machine runs the game.";
    }
}
