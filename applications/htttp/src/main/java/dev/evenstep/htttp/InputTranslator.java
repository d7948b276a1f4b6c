package dev.evenstep.htttp;

import dev.evenstep.InputWriter;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Action;
import dev.evenstep.games.blocks.Aim;
import dev.evenstep.games.blocks.Rule;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Translates a request into the game's input: always one byte. */
final class InputTranslator {
    private InputTranslator() {}

    static Consumer<InputWriter> of(Request request, Rules rules) {
        String word = request.argument().toUpperCase(Locale.ROOT);
        if (request.method().equals("TARGET")) {
            return target(word, rules);
        }
        Action action = switch (request.method() + " " + word) {
            case "MOVE LEFT" -> Action.LEFT;
            case "MOVE RIGHT" -> Action.RIGHT;
            case "ROTATE CW" -> Action.CW;
            case "ROTATE CCW" -> Action.CCW;
            case "DROP SOFT" -> Action.SOFT_DROP;
            case "DROP HARD" -> Action.HARD_DROP;
            case "HOLD " -> Action.HOLD;
            default ->
                throw RequestRejection.bad(
                        "MOVE takes LEFT or RIGHT, ROTATE takes CW or CCW, DROP takes SOFT or HARD, and HOLD nothing. Put it after a '?', or in a body with Content-Length.");
        };
        return action::write;
    }

    private static Consumer<InputWriter> target(String word, Rules rules) {
        if (!rules.variant().equals(Text.slug(Rule.ROYALE))) {
            throw new RequestRejection(409, "no-targets", "Only a royale has targets.");
        } else if (word.matches("[0-9]+")) {
            int seat = Request.number("The target's seat", word, 0, rules.seats() - 1);
            return input -> Aim.pick(seat, input);
        }
        Aim aim = Stream.of(Aim.values())
                .filter(one -> one.name().equals(word))
                .findFirst()
                .orElseThrow(() ->
                        RequestRejection.bad("TARGET takes a seat's number, or one of " + List.of(Aim.values()) + "."));
        return aim::write;
    }
}
