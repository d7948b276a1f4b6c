package dev.evenstep.testkit;

import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.InputFormat;
import dev.evenstep.Rules;
import dev.evenstep.client.Client;
import dev.evenstep.testkit.invariants.DeliveryChecker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** What the people in one of the swarm's matches do beside playing: their kind of input, slow loading, commands and notes. */
final class SwarmHabits {
    private static final int LONGEST_LOAD_FRAMES = 300;

    private enum Style {
        /** The game's own bot, in its own format. */
        BOT,
        /** Every byte changes on every tick. */
        ANALOG,
        /** The input is taken as actions, whatever the game's format, and there are a few each second. */
        ACTIONS,
        /** The controls write nothing, so that the match falls quiet between commands. */
        NONE
    }

    private final Dice dice;
    private final Style style;
    private final DeliveryChecker deliveries;

    /** Each member sends something in one frame of this many. */
    private final int framesPerMessage;

    private boolean sending = true;

    SwarmHabits(long seed) {
        dice = new Dice(Dice.mix(~seed));
        style = dice.nextInt(2) == 0 ? Style.BOT : Style.values()[dice.nextInt(Style.values().length)];
        deliveries = new DeliveryChecker(dice);
        framesPerMessage = style == Style.NONE || dice.nextInt(2) == 0 ? 1500 : 100;
    }

    DeliveryChecker deliveries() {
        return deliveries;
    }

    InputFormat format(InputFormat games) {
        return style == Style.ACTIONS ? InputFormat.actions(games.bytes()) : games;
    }

    Rules adjust(Rules rules) {
        var pauses = new Rules.Pauses(Rules.Pauses.Who.PLAYERS, 5, Duration.ofSeconds(1 + dice.nextInt(5)));
        return rules.withPauses(pauses).withBotTakeover(dice.nextInt(6) == 0);
    }

    <G extends Game> void apply(Machine<G> machine) {
        machine.onLaunch = this::launch;
        if (style != Style.BOT) {
            machine.controls((game, input) -> {
                int bytes = style == Style.ANALOG
                        ? input.remaining()
                        : style == Style.ACTIONS && dice.nextInt(10) == 0 ? 1 : 0;
                for (int i = 0; i < bytes; i++) {
                    input.putByte(input.tick() + 37 * i);
                }
            });
        }
    }

    /** Returns what the process does in each frame. */
    private Runnable launch(Client<?> client, BooleanSupplier isAlive) {
        DeliveryChecker.Sender sender = deliveries.new Sender(client, isAlive);
        client.addListener(sender);
        var framesToLoad = new AtomicInteger(dice.nextInt(8) == 0 ? dice.nextInt(LONGEST_LOAD_FRAMES) : 0);
        client.loading(framesToLoad.get() > 0);
        return () -> {
            if (client.phase().isInMatch()) {
                client.loading(framesToLoad.decrementAndGet() > 0);
                // One who is alone in its room may pause for a day, and so must resume by itself.
                if (client.paused()
                                .filter(pause -> pause.left().toMinutes() > 0)
                                .isPresent()
                        && dice.nextInt(60) == 0) {
                    client.resume();
                }
                if (dice.nextInt(framesPerMessage) == 0) {
                    sender.sendCommand();
                } else if (sending && dice.nextInt(2 * framesPerMessage) == 0) {
                    sender.sendNotes();
                }
            }
        };
    }

    /** Notes leave at a few a second, so the last must be sent well before they are counted. Commands go on to the end. */
    void stopSendingNotes() {
        sending = false;
    }
}
