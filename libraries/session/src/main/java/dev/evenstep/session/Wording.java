package dev.evenstep.session;

import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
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

    /** A place in a ranking, such as "2nd". */
    public static String ordinal(int place) {
        int last = place % 100 / 10 == 1 ? 0 : place % 10;
        return Phrase.PLACE.text(place, place + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th"));
    }

    /** A sentence that the engine or the room has written. */
    public static String detail(String message) {
        return Phrase.ENGINE_DETAIL.text(message);
    }

    public static String mode(Mode mode) {
        return switch (mode) {
            case LOCKSTEP -> Phrase.MODE_LOCKSTEP.text();
            case ROLLBACK -> Phrase.MODE_ROLLBACK.text();
            case AUTHORITATIVE -> Phrase.MODE_AUTHORITATIVE.text();
            case ELECTED -> Phrase.MODE_ELECTED.text();
        };
    }

    public static String access(Lobby.Access access) {
        return switch (access) {
            case PRIVATE -> Phrase.PRIVATE.text();
            case LISTED -> Phrase.LISTED.text();
            case LOCKED -> Phrase.LOCKED.text();
        };
    }

    public static String clock(int ticks, int tickRate) {
        int seconds = ticks / tickRate;
        return seconds / 60 + (seconds % 60 < 10 ? ":0" : ":") + seconds % 60;
    }

    public static String title(Ending.Reason reason) {
        return switch (reason) {
            case FINISHED -> Phrase.ENDING_FINISHED.text();
            case TICK_LIMIT -> Phrase.ENDING_TICK_LIMIT.text();
            case LEFT -> Phrase.ENDING_LEFT.text();
            case KICKED -> Phrase.ENDING_KICKED.text();
            case HOST_LOST -> Phrase.ENDING_HOST_LOST.text();
            case PLAYER_LOST -> Phrase.ENDING_PLAYER_LOST.text();
            case DESYNC -> Phrase.ENDING_DESYNC.text();
            case LEFT_BEHIND -> Phrase.ENDING_LEFT_BEHIND.text();
            case GAME_ERROR -> Phrase.ENDING_GAME_ERROR.text();
        };
    }

    public static String title(Refusal.Reason reason) {
        return switch (reason) {
            case NO_SUCH_ROOM -> Phrase.REFUSAL_NO_SUCH_ROOM.text();
            case ROOM_FULL -> Phrase.REFUSAL_ROOM_FULL.text();
            case ROOM_LOCKED -> Phrase.REFUSAL_ROOM_LOCKED.text();
            case SERVER_FULL, DRAINING, RATE_LIMITED -> Phrase.REFUSAL_BUSY.text();
            case VERSION_MISMATCH, GAME_MISMATCH -> Phrase.REFUSAL_VERSION.text();
            case WRONG_KEY -> Phrase.REFUSAL_WRONG_KEY.text();
            case UNREACHABLE -> Phrase.REFUSAL_UNREACHABLE.text();
            case KICKED -> title(Ending.Reason.KICKED);
            case HOST_LOST -> title(Ending.Reason.HOST_LOST);
            case UNAUTHORISED, WRONG_TOKEN, BAD_MESSAGE, NOT_ALLOWED, NOT_READY, BAD_RULES, TOO_FAST ->
                Phrase.REFUSAL_OTHER.text();
        };
    }

    /** A few names in full, and otherwise the first and a count. */
    static String names(List<String> names) {
        return switch (names.size()) {
            case 0, 1 -> String.join("", names);
            case 2 -> Phrase.TWO_NAMES.text(names.get(0), names.get(1));
            default -> Phrase.MANY_NAMES.text(names.get(0), names.size() - 1);
        };
    }

    /** Empty if nobody is blamed, or that member has left. */
    public static Optional<Lobby.Member> blamed(Desync desync, Optional<Lobby> lobby) {
        return desync.blamed().isEmpty()
                ? Optional.empty()
                : lobby.flatMap(room -> room.member(desync.blamed().getAsInt()));
    }

    public static String desync(Desync desync, Optional<Lobby> lobby) {
        if (desync.blamed().isEmpty()) {
            return Phrase.DESYNC_UNREPAIRED.text();
        }
        return Phrase.DESYNC_REPAIRING.text(
                blamed(desync, lobby).map(Lobby.Member::name).orElse(Phrase.A_MEMBER.text()));
    }

    public static String report(String location) {
        return Phrase.REPORT.text(location);
    }

    public static String accessMeaning(Lobby.Access access, HostReachability reach) {
        return switch (access) {
            case PRIVATE -> reach.announced() ? Phrase.ANNOUNCED_MEANING.text() : Phrase.PRIVATE_MEANING.text();
            case LISTED -> Phrase.LISTED_MEANING.text();
            case LOCKED -> Phrase.LOCKED_MEANING.text();
        };
    }

    public static String path(Stats.Path path) {
        return switch (path) {
            case UDP -> "UDP";
            case DIRECT -> Phrase.PATH_DIRECT.text();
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
        Phrase phrase =
                bots == 0 ? Phrase.ATTENDANCE : bots == 1 ? Phrase.ATTENDANCE_WITH_BOT : Phrase.ATTENDANCE_WITH_BOTS;
        return phrase.text(taken, ready, lobby.rules().memberSeats() - taken, bots);
    }

    public static String authority(Lobby.Member member) {
        return Phrase.NEW_AUTHORITY.text(member.name());
    }

    /** What to say where a replay stops. {@code result} is who has won by then, if anyone has. */
    public static String endOfReplay(Replay replay, Viewing<?> viewing, Optional<String> result) {
        if (replay.damage().isPresent()) {
            return Phrase.REPLAY_DAMAGED.text();
        } else if (viewing.tick() < viewing.end()) {
            return Phrase.REPLAY_DIVERGED.text();
        }
        return result.or(() -> replay.ending().map(ending -> detail(ending.message())))
                .orElse(Phrase.REPLAY_STOPS.text());
    }

    /** Who may watch, as it reads after the word "spectators". */
    public static String spectators(Rules.Spectators rules) {
        if (rules.limit() == 0) {
            return Phrase.SPECTATORS_REFUSED.text();
        }
        String when = rules.delay().isZero()
                ? Phrase.SPECTATORS_LIVE.text()
                : Phrase.SPECTATORS_DELAYED.text(rules.delay().toMillis() / 1000);
        return rules.limit() < Limits.SPECTATORS ? Phrase.SPECTATORS_LIMITED.text(when, rules.limit()) : when;
    }
}
