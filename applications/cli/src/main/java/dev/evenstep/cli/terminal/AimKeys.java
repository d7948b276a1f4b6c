package dev.evenstep.cli.terminal;

import dev.evenstep.InputWriter;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.games.blocks.Sights;
import dev.evenstep.presentation.text.RivalBoardLayout;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that choose a target in the royale, and the list that shows which applies. */
final class AimKeys {
    static final String HELP = "Target: 1 random  2 knockouts  3 attackers  4 badges  A D pick";

    private static final List<String> AIM_KEYS = List.of("1", "2", "3", "4");
    private static final List<Aim> AIMS = List.of(Aim.values());

    private final RivalBoardLayout rivalLayout;
    private @Nullable Aim aim;
    private int pickSteps;

    AimKeys(RivalBoardLayout rivalLayout) {
        this.rivalLayout = rivalLayout;
    }

    void key(Key key) {
        if (AIM_KEYS.contains(key.name()) && key.is(key.name())) {
            aim = AIMS.get(AIM_KEYS.indexOf(key.name()));
            pickSteps = 0;
        } else if (key.repeats("a", "d")) {
            pickSteps += key.repeats("a") ? -1 : 1;
        }
    }

    /** Takes two bytes at most. */
    void write(Royale royale, InputWriter input) {
        if (aim != null) {
            aim.write(input);
        }
        if (pickSteps != 0) {
            rivalLayout
                    .neighbour(royale.sights(input.seat()).target(), pickSteps)
                    .ifPresent(seat -> Aim.pick(seat, input));
        }
        reset();
    }

    void reset() {
        aim = null;
        pickSteps = 0;
    }

    static void draw(Canvas canvas, int x, int y, Sights sights, MatchPlayers matchPlayers) {
        for (int i = 0; i < AIMS.size(); i++) {
            choice(
                    canvas,
                    x,
                    y + i,
                    AIM_KEYS.get(i) + " " + Text.slug(AIMS.get(i)),
                    !sights.isByHand() && sights.aim() == AIMS.get(i));
        }
        String target = sights.target() == Royale.NOBODY
                ? ""
                : " ►" + matchPlayers.names().get(sights.target());
        choice(canvas, x, y + AIMS.size(), "A D pick", sights.isByHand());
        canvas.text(x + 9, y + AIMS.size(), Canvas.fit(target, Scoreboard.COLUMNS - 9), Palette.WARNING);
    }

    private static void choice(Canvas canvas, int x, int y, String text, boolean chosen) {
        canvas.text(x, y, (chosen ? "›" : " ") + text, chosen ? Palette.OWN : Palette.DIM);
    }
}
