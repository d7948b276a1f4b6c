package dev.evenstep.session;

import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.Viewing;
import dev.evenstep.replay.Replay;
import java.util.List;
import java.util.Optional;

/** The words for a member's situation. */
public final class Wording {
    private Wording() {}

    public static String clock(int ticks, int tickRate) {
        int seconds = ticks / tickRate;
        return seconds / 60 + (seconds % 60 < 10 ? ":0" : ":") + seconds % 60;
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

    public static String title(Refusal.Reason reason) {
        return switch (reason) {
            case NO_SUCH_ROOM -> "There is no such room";
            case ROOM_FULL -> "The room is full";
            case ROOM_LOCKED -> "The room is locked";
            case SERVER_FULL, DRAINING, RATE_LIMITED -> "Try again later";
            case VERSION_MISMATCH, GAME_MISMATCH -> "The versions differ";
            case WRONG_KEY -> "That is another host";
            case UNREACHABLE -> "The host cannot be reached";
            case KICKED -> title(Ending.Reason.KICKED);
            case HOST_LOST -> title(Ending.Reason.HOST_LOST);
            case UNAUTHORISED, WRONG_TOKEN, BAD_MESSAGE, NOT_ALLOWED, NOT_READY, BAD_RULES, TOO_FAST ->
                "That was refused";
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

    public static String access(Lobby.Access access, HostReachability reach) {
        return switch (access) {
            case PRIVATE ->
                reach.announced() ? "announced: for all on your network" : "private: for those who have the code";
            case LISTED -> "listed: anyone can find it";
            case LOCKED -> "locked: nobody new can come in";
        };
    }

    public static String path(Stats.Path path) {
        return switch (path) {
            case UDP -> "UDP";
            case DIRECT -> "direct";
            case TCP -> "TCP";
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

    /** What to say where a replay stops. {@code result} is who has won by then, if anyone has. */
    public static String endOfReplay(Replay replay, Viewing<?> viewing, Optional<String> result) {
        if (replay.damage().isPresent()) {
            return "The file is damaged from here on";
        } else if (viewing.tick() < viewing.end()) {
            return "The game no longer follows the recording";
        }
        return result.or(() -> replay.ending().map(Ending::message)).orElse("The recording stops here");
    }

    /** Who may watch, as it reads after the word "spectators". */
    public static String spectators(Rules.Spectators rules) {
        if (rules.limit() == 0) {
            return "are refused";
        }
        String when =
                rules.delay().isZero() ? "watch live" : "watch " + rules.delay().toMillis() / 1000 + " s late";
        return rules.limit() < Limits.SPECTATORS ? when + ", up to " + rules.limit() : when;
    }
}
