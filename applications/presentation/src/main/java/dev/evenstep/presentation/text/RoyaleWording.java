package dev.evenstep.presentation.text;

import dev.evenstep.Effect;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Hit;
import dev.evenstep.games.blocks.Knockout;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words for a royale, as one screen would put them. */
public record RoyaleWording(Blocks game, MatchPlayers matchPlayers) {
    /** Such as "1st" or "12th". */
    public static String badges(Contender contender) {
        return "◆".repeat(contender.badges());
    }

    public String remaining() {
        long entered = IntStream.range(0, game.seats())
                .filter(seat -> !game.royale().isFree(seat))
                .count();
        return game.isOver()
                ? entered + " played"
                : Math.min(entered, game.royale().remaining()) + " of " + entered + " left";
    }

    /** A seat's badges, what they add to its attacks, and its knockouts. */
    public String spoils(int seat) {
        Contender contender = game.royale().contender(seat);
        return badges(contender) + "◇".repeat(Contender.MAX_BADGES - contender.badges()) + " +"
                + contender.bonusPercent() + "%  " + contender.knockouts() + " KO";
    }

    /** Empty if nobody targets the seat. */
    public String threat(int seat) {
        int attackers = game.royale().sights(seat).attackers();
        return attackers == 0 ? "" : attackers + (attackers == 1 ? " targets you" : " target you");
    }

    /** For the seat of the person at the screen, once it has a place. */
    public String finish(int seat) {
        return "You came " + Wording.ordinal(game.royale().contender(seat).place());
    }

    /** Empty if nobody got the credit. */
    public String culprit(int seat) {
        int by = game.royale().contender(seat).knockedOutBy();
        return by == Royale.NOBODY ? "" : "Knocked out by " + name(by);
    }

    /** A few words on a {@link Blocks#HIT} or a {@link Blocks#KNOCKOUT}. */
    public String news(Effect effect) {
        if (effect.kind() == Blocks.HIT) {
            Hit hit = Hit.unpack(effect.value());
            return "+" + hit.rows() + " from " + name(hit.from());
        }
        Knockout knockout = Knockout.unpack(effect.value());
        return matchPlayers.isYou(knockout.by()) ? "KO! " + name(effect.seat()) : name(effect.seat()) + " is out";
    }

    public String result() {
        String winner = game.winner() == Blocks.DRAW ? "Nobody wins" : matchPlayers.victory(game.winner());
        return matchPlayers.own().size() == 1 && !matchPlayers.isYou(game.winner())
                ? winner + " · " + finish(matchPlayers.own().get(0))
                : winner;
    }

    /** The seats of the best places, as many as {@code rows}; the last row goes to one's own if that is not among them. */
    public List<Integer> podium(int rows) {
        List<Integer> ranking = game.royale().ranking().stream()
                .filter(seat -> !game.royale().isFree(seat))
                .toList();
        List<Integer> own = ranking.stream()
                .skip(rows)
                .filter(matchPlayers.own()::contains)
                .limit(1)
                .toList();
        return Stream.concat(ranking.stream().limit((long) rows - own.size()), own.stream())
                .toList();
    }

    private String name(int seat) {
        return matchPlayers.names().get(seat);
    }
}
