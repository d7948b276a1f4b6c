package dev.evenstep.presentation.games;

import static dev.evenstep.games.blocks.Action.CCW;
import static dev.evenstep.games.blocks.Action.CW;
import static dev.evenstep.games.blocks.Action.HARD_DROP;
import static dev.evenstep.games.blocks.Action.HOLD;
import static dev.evenstep.games.blocks.Action.LEFT;
import static dev.evenstep.games.blocks.Action.RIGHT;
import static dev.evenstep.games.blocks.Action.SOFT_DROP;

import dev.evenstep.Controls;
import dev.evenstep.InputWriter;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.AutoRepeat;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Rule;
import dev.evenstep.presentation.input.Action;
import dev.evenstep.presentation.input.AutoRepeatSettings;
import dev.evenstep.presentation.input.LocalPlayerInput;
import dev.evenstep.presentation.text.RivalBoardLayout;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one person's keys into input for blocks: moves, which repeat, and in the royale the choice of a target. */
final class BlocksKeys implements Controls<Blocks> {
    private static final Map<Action, dev.evenstep.games.blocks.Action> MOVES = Map.of(
            Action.LEFT, LEFT,
            Action.RIGHT, RIGHT,
            Action.DOWN, SOFT_DROP,
            Action.PRIMARY, HARD_DROP,
            Action.UP, CW,
            Action.TURN_RIGHT, CW,
            Action.TURN_LEFT, CCW,
            Action.SECONDARY, HOLD);

    private final LocalPlayerInput person;
    private final RivalBoardLayout rivalLayout;
    private final AutoRepeat moves;
    private @Nullable Consumer<InputWriter> choice;
    private int pickSteps;

    BlocksKeys(LocalPlayerInput person, AutoRepeatSettings handling, RivalBoardLayout rivalLayout) {
        this.person = person;
        this.rivalLayout = rivalLayout;
        moves = new AutoRepeat(handling.das(), handling.arr(), AutoRepeat.DEFAULT_ARR);
        person.listen(this::changed);
    }

    private static Action key(Aim aim) {
        return switch (aim) {
            case RANDOM -> Action.AIM_RANDOM;
            case KNOCKOUTS -> Action.AIM_KNOCKOUTS;
            case ATTACKERS -> Action.AIM_ATTACKERS;
            case BADGES -> Action.AIM_BADGES;
        };
    }

    private void changed(Action action, boolean down) {
        var move = MOVES.get(action);
        if (move != null && down) {
            moves.press(move, System.nanoTime());
        } else if (move != null) {
            moves.release(move, System.nanoTime());
        } else if (down) {
            pickSteps += action == Action.PICK_NEXT ? 1 : action == Action.PICK_PREVIOUS ? -1 : 0;
            Stream.of(Aim.values()).filter(aim -> key(aim) == action).forEach(this::aim);
        }
    }

    void aim(Aim aim) {
        choice = aim::write;
        pickSteps = 0;
    }

    void pick(int seat) {
        choice = input -> Aim.pick(seat, input);
        pickSteps = 0;
    }

    @Override
    public void read(Blocks game, InputWriter input) {
        if (game.rule() == Rule.ROYALE) {
            if (pickSteps != 0) {
                rivalLayout
                        .neighbour(game.royale().sights(input.seat()).target(), pickSteps)
                        .ifPresent(this::pick);
            }
            if (choice != null) {
                choice.accept(input);
            }
        }
        forgetChoice();
        moves.drain(input, System.nanoTime());
    }

    void reset() {
        forgetChoice();
        moves.reset();
    }

    private void forgetChoice() {
        choice = null;
        pickSteps = 0;
    }

    String label(Aim aim) {
        return person.label(key(aim));
    }

    String help(boolean royale) {
        String moving = String.join(
                " · ",
                help("move", Action.LEFT, Action.RIGHT),
                help("soft drop", Action.DOWN),
                help("drop", Action.PRIMARY),
                help("turn", Action.UP, Action.TURN_LEFT, Action.TURN_RIGHT),
                help("hold", Action.SECONDARY));
        return royale ? moving + " · " + help("pick a target", Action.PICK_PREVIOUS, Action.PICK_NEXT) : moving;
    }

    private String help(String meaning, Action... actions) {
        return Stream.of(actions).map(person::label).collect(Collectors.joining(" ")) + " " + meaning;
    }
}
