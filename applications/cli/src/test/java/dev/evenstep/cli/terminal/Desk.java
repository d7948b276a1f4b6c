package dev.evenstep.cli.terminal;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.net.Invite;
import dev.evenstep.session.EventBuffer;
import dev.evenstep.session.HostReachability;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.session.RoomSession;
import dev.evenstep.testkit.Machine;
import dev.evenstep.testkit.Player;
import java.util.List;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** A person at an 80 by 24 room screen, on a simulated machine. */
final class Desk<G extends Game> {
    HostReachability reach = HostReachability.NONE;

    private final GameType<G> type;
    private final String name;
    private final Frontend<G> frontend;
    private final EventBuffer eventBuffer;
    private @Nullable RoomScreen<G> screen;

    Desk(GameType<G> type, String name) {
        this.type = type;
        this.name = name;
        frontend = Frontend.of(type, 1);
        eventBuffer = new EventBuffer(frontend);
    }

    void setUp(Machine<G> machine) {
        machine.controls(frontend.controls())
                .options()
                .name(name)
                .autoStart(false)
                .events(eventBuffer);
    }

    void sit(Player<G> player) {
        sit(player, RoomEntry.Role.HOST);
    }

    void sit(Player<G> player, RoomEntry.Role standing) {
        var entered = new RoomEntry.Entered<>(
                player.net(), () -> List.of(Invite.parse("evenstep://127.0.0.1:7420/K7QM2")), standing, () -> reach);
        var roomEntry = new RoomEntry<>(type, 1, false, (controls, options) -> entered);
        screen = new RoomScreen<>(new RoomSession<>(roomEntry, entered, eventBuffer), frontend);
    }

    void type(String bytes) {
        requireNonNull(screen).update();
        new Keyboard().read(bytes).forEach(screen::key);
    }

    String presentation() {
        return presentation(80, 24);
    }

    String presentation(int columns, int rows) {
        return presentation(requireNonNull(screen), columns, rows);
    }

    static String presentation(Screen screen, int columns, int rows) {
        var canvas = new Canvas(columns, rows);
        screen.update();
        screen.draw(canvas);
        return AttributedString.stripAnsi(String.join("\n", canvas.lines()));
    }
}
