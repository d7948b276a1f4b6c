package dev.evenstep.cli;

import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.cli.terminal.Console;
import dev.evenstep.cli.terminal.Frames;
import dev.evenstep.cli.terminal.RoomScreen;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code host} and {@code join} share: who plays this member's seat, a person or a bot, and the playing of it. */
final class Seat {
    /** Gets the member into a room. */
    @FunctionalInterface
    interface Entrance<G extends Game> {
        Entered<G> enter(Controls<G> controls, Options options) throws IOException;
    }

    /** A member in a room, and the invites for it to pass on. */
    record Entered<G extends Game>(Netplay<G> net, List<String> invites) {}

    @Option(names = "--name", paramLabel = "TEXT", description = "Shown to the other players.")
    private String name = "";

    @Option(
            names = "--bot",
            description = "A bot plays this seat. It is ready at once, needs no terminal, and exits after one match.")
    private boolean bot;

    @Mixin
    private PlayOptions play = new PlayOptions();

    @Mixin
    Output output = new Output();

    /** Refuses, before anything is opened, what cannot work. */
    void check() {
        if (output.json && !bot) {
            throw new IllegalArgumentException("--json is for scripts, so it needs --bot.");
        }
    }

    <G extends Game> void play(GameType<G> type, Entrance<G> entrance) throws IOException {
        var options = new Options().name(name).autoStart(bot);
        play.applyDelay(options, type.info());
        Optional<ReplayFile> file = play.replayFile();
        file.ifPresent(options::record);
        try {
            if (bot) {
                playBot(type, options, entrance);
            } else {
                playInTerminal(type, options, entrance);
            }
        } finally {
            file.ifPresent(replay -> replay.notes().forEach(output::note));
        }
    }

    private <G extends Game> void playBot(GameType<G> type, Options options, Entrance<G> entrance) throws IOException {
        var log = new BotLog(output);
        Entered<G> entered = entrance.enter(type.bot(), options.events(log));
        Netplay<G> net = entered.net();
        log.follow(net);
        try (net) {
            entered.invites()
                    .forEach(invite -> output.print(Output.event("invite").put("invite", invite), "Invite: " + invite));
            Frames.run(() -> {
                net.update();
                return net.ending().isEmpty() && net.phase() != Netplay.Phase.CLOSED;
            });
        }
        conclude(net, log.recordingFailure());
    }

    private <G extends Game> void playInTerminal(GameType<G> type, Options options, Entrance<G> entrance)
            throws IOException {
        var screen = new RoomScreen<>(type);
        Netplay<G> net;
        try (Console console = Console.open()
                .orElseThrow(() -> new Failure("Playing needs a terminal. Run this in one, or add --bot."))) {
            Entered<G> entered = entrance.enter(screen.controls(), options.events(screen.events()));
            net = entered.net();
            try (net) {
                screen.run(console, net, entered.invites());
            }
        }
        net.ending()
                .filter(ending -> ending.reason().isNormal())
                .ifPresent(ending -> output.say(
                        "%s %s",
                        screen.summary(),
                        net.refusal()
                                .filter(why -> why.reason() == Refusal.Reason.HOST_LOST)
                                .map(Refusal::message)
                                .orElse("")));
        conclude(net, screen.recordingFailure());
    }

    private void conclude(Netplay<?> net, Optional<IOException> recordingFailure) {
        Ending ending = net.ending().orElse(null);
        // A host that goes after the match has ended is no failure.
        Refusal refusal = net.refusal()
                .filter(why -> ending == null || why.reason() != Refusal.Reason.HOST_LOST)
                .orElse(null);
        if (ending != null && !ending.reason().isNormal()) {
            throw new Failure(ending.message());
        } else if (refusal != null) {
            throw output.refused(refusal);
        }
        recordingFailure.ifPresent(cause -> {
            throw new Failure("The replay could not be written: " + Main.describe(cause));
        });
    }
}
