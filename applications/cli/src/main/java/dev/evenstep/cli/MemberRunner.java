package dev.evenstep.cli;

import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Game;
import dev.evenstep.Limits;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.cli.terminal.Console;
import dev.evenstep.cli.terminal.RenderLoop;
import dev.evenstep.cli.terminal.RoomScreen;
import dev.evenstep.desktop.Desktop;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.Settings;
import dev.evenstep.session.LanSearch;
import dev.evenstep.session.Menu;
import dev.evenstep.session.OptIns;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.Wording;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code host} and {@code join} share: who plays this member's seat, a person, a bot or nobody, and the playing of it. */
final class MemberRunner {
    @Option(names = "--name", paramLabel = "TEXT", description = "Shown to the other players.")
    private String name = "";

    @Option(
            names = "--bot",
            description = "A bot plays this seat. It is ready at once, needs no terminal, and exits after one match.")
    private boolean bot;

    @Option(names = "--spectate", description = "Watch, and take no seat. With --bot or --json it needs no terminal.")
    boolean spectate;

    @Option(names = "--spectator-delay", paramLabel = "SECONDS", description = "Watch this far behind, up to 120.")
    @Nullable
    Integer spectatorDelay;

    @Mixin
    private TicketOptions ticket = new TicketOptions();

    @Option(
            names = "--simulate",
            negatable = true,
            description = "In elected mode, start simulating with the match. Default: the room's owner does.")
    private @Nullable Boolean simulate;

    @Option(
            names = "--direct",
            description =
                    "In a rollback match, send inputs straight to other players who chose this too."
                            + " It reveals your public and local addresses to them. In lockstep too, you may take over from a host who is lost, and every guest is then told your address.")
    private boolean direct;

    @Mixin
    private PlayOptions play = new PlayOptions();

    @Mixin
    Output output = new Output();

    /** Refuses, before anything is opened, what cannot work. */
    void check() {
        if (output.json && !bot && !spectate) {
            throw new IllegalArgumentException("--json is for scripts, so it needs --bot or --spectate.");
        } else if (spectatorDelay != null && !spectate) {
            throw new IllegalArgumentException("--spectator-delay needs --spectate.");
        } else if (spectatorDelay != null) {
            Limits.check("--spectator-delay", spectatorDelay, 0, Limits.SPECTATOR_DELAY_SECONDS);
        }
    }

    /** Settings by which the ticket reaches {@code named} if it is meant for that server. */
    Network networkFor(ServerAddress named) throws IOException {
        return ticket.ticket(named).asTicketOf(Network.defaults());
    }

    boolean isWatchingAtADisplay() {
        return spectate && !bot && !output.json && Desktop.hasDisplay();
    }

    void play(RoomEntry<?> roomEntry) throws IOException, RefusedException {
        if (bot && !spectate && !roomEntry.type().hasBot()) {
            throw new IllegalArgumentException(
                    roomEntry.type().info().name() + " has no bot. Give it one with GameType.Builder.bot.");
        }
        play(roomEntry, options -> {
            if (bot || output.json) {
                playHeadless(roomEntry, options);
            } else {
                playInTerminal(roomEntry, options);
            }
        });
    }

    /** Once the room is left, the window's menus host and join with {@code network}. */
    void playInWindow(RoomEntry<?> roomEntry, Network network) throws IOException, RefusedException {
        if (bot || output.json) {
            throw new IllegalArgumentException("--gui is for people, so it cannot go with --bot or --json.");
        }
        var desktop = new Desktop(Home.standard());
        var optIns = new OptIns(new Settings(Home.standard()), desktop.saver());
        var menu = new Menu(GameCatalog.all(), desktop.withBadLink(network), optIns, LanSearch::ofLan);
        menu.keyAdvice(PlayCommand.KEY_ADVICE);
        play(roomEntry, options -> desktop.openInRoom(menu, roomEntry, options));
    }

    @FunctionalInterface
    private interface Frontend {
        void play(Options options) throws IOException, RefusedException;
    }

    private void play(RoomEntry<?> roomEntry, Frontend frontend) throws IOException, RefusedException {
        var options = new Options().name(name).direct(direct);
        if (spectate) {
            options.spectate(Duration.ofSeconds(Objects.requireNonNullElse(spectatorDelay, 0)));
        }
        if (simulate != null) {
            options.simulate(simulate);
        }
        play.applyDelay(options, roomEntry.type().info());
        Optional<ReplayFile> file = play.replayFile();
        file.ifPresent(options::record);
        try {
            frontend.play(options);
        } finally {
            file.ifPresent(replay -> replay.notes().forEach(output::note));
        }
    }

    private <G extends Game> void playHeadless(RoomEntry<G> roomEntry, Options options)
            throws IOException, RefusedException {
        var log = new BotLog(output, roomEntry);
        Controls<G> controls = spectate ? (game, input) -> {} : roomEntry.type().bot();
        RoomEntry.Entered<G> entered = roomEntry.opener().open(controls, options.events(log));
        Netplay<G> net = entered.net();
        log.follow(net);
        var reach = new InviteLog(output);
        String given = entered.invites().get().get(0).server().location();
        try (net) {
            RenderLoop.run(() -> {
                // A guest has its invite already, unless the room has moved.
                List<Invite> invites = entered.invites().get();
                if (entered.standing() != RoomEntry.Role.GUEST
                        || !invites.get(0).server().location().equals(given)) {
                    reach.follow(invites);
                }
                net.update();
                reach.follow(entered.reach().get());
                return net.ending().isEmpty() && net.phase() != Netplay.Phase.CLOSED;
            });
        }
        conclude(net, log.recordingFailure());
    }

    private void playInTerminal(RoomEntry<?> roomEntry, Options options) throws IOException, RefusedException {
        RoomScreen.Farewell farewell;
        try (Console console = Console.open()
                .orElseThrow(() -> new CommandFailure("Playing needs a terminal. Run this in one, or add --bot."))) {
            farewell = RoomScreen.enterRoom(console, roomEntry, options);
        }
        Netplay<?> net = farewell.net();
        farewell.eventBuffer().reports().forEach(report -> output.say("%s", Wording.report(report)));
        net.ending()
                .filter(ending -> ending.reason().isNormal())
                .ifPresent(ending -> output.say(
                        "%s %s",
                        farewell.summary().replaceFirst("(?<![.!?])$", "."),
                        net.refusal()
                                .filter(why -> why.reason() == Refusal.Reason.HOST_LOST)
                                .map(Refusal::message)
                                .orElse("")));
        conclude(net, farewell.eventBuffer().recordingFailure());
    }

    private void conclude(Netplay<?> net, Optional<IOException> recordingFailure) {
        Ending ending = net.ending().orElse(null);
        // A host that goes after the match has ended is no failure.
        Refusal refusal = net.refusal()
                .filter(why -> ending == null || why.reason() != Refusal.Reason.HOST_LOST)
                .orElse(null);
        if (ending != null && !ending.reason().isNormal()) {
            throw new CommandFailure(ending.message());
        } else if (refusal != null) {
            boolean couldWatch = refusal.reason() == Refusal.Reason.ROOM_FULL && !spectate;
            throw output.refused(refusal, couldWatch ? " To watch, add --spectate." : "");
        }
        recordingFailure.ifPresent(cause -> {
            throw new CommandFailure("The replay could not be written: " + Main.describe(cause));
        });
    }
}
