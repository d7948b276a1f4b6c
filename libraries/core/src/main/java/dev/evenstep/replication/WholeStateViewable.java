package dev.evenstep.replication;

import dev.evenstep.EntityGame;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import java.util.List;

/** Makes any game viewable: its whole state is one part, which everyone sees and each player predicts. */
public record WholeStateViewable(Game game) implements Viewable {

    public static Viewable of(Game game, GameInfo info) {
        if (game instanceof Viewable viewable) {
            return viewable;
        } else if (!info.sharesState()) {
            throw new GameException(
                    new IllegalStateException("A game with a private state must be Viewable to have views."));
        }
        return new WholeStateViewable(game);
    }

    /** Calls {@link Viewable#parts}, and checks the result. */
    static int countParts(Viewable game) {
        return GameCallGuard.get(() ->
                Limits.check("The number of parts", game.parts(), game instanceof EntityGame ? 0 : 1, Limits.PARTS));
    }

    @Override
    public void step(Tick tick) {
        game.step(tick);
    }

    @Override
    public void fields(Fields f) {
        game.fields(f);
    }

    @Override
    public int parts() {
        return 1;
    }

    @Override
    public void part(int part, View view) {
        game.fields(view);
    }

    @Override
    public int priority(int part, int seat) {
        return seat == SPECTATOR ? 1 : PREDICTED;
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        game.step(tick);
    }
}
