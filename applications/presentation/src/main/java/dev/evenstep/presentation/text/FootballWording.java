package dev.evenstep.presentation.text;

import dev.evenstep.games.football.Ball;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Team;
import dev.evenstep.session.MatchPlayers;
import java.util.Optional;

/** The words for a match of football, as one screen would put them. */
public record FootballWording(Football game, MatchPlayers matchPlayers) {
    public static String name(Team team) {
        return team == Team.RED ? "Red" : "Blue";
    }

    /** Whether everyone at the screen plays for the team. */
    public static boolean isOurs(Team team, MatchPlayers matchPlayers) {
        return !matchPlayers.own().isEmpty() && matchPlayers.own().stream().allMatch(seat -> Team.of(seat) == team);
    }

    /** Who made a goal for the team. The scorer may be {@link Ball#NOBODY}. */
    public String credit(Team team, int scorer) {
        String who = scorer == Ball.NOBODY ? name(team) : matchPlayers.names().get(scorer);
        return scorer != Ball.NOBODY && Team.of(scorer) != team ? "Own goal by " + who : who + " scores";
    }

    /** Empty until the match is over. */
    public Optional<String> result() {
        if (game.phase() != Football.Phase.OVER) {
            return Optional.empty();
        }
        Team first = game.leader().orElse(Team.RED);
        String outcome = game.leader().isEmpty()
                ? "A draw, "
                : isOurs(first, matchPlayers) ? "You win " : name(first) + " wins ";
        return Optional.of(outcome + game.score(first) + "–" + game.score(first.other()));
    }
}
