package dev.evenstep.session;

import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Pause;
import java.time.Duration;
import java.util.List;

/** Says what is holding a member or its match up. */
final class StatusText {
    private static final Duration NOTICEABLE_WAIT = Duration.ofMillis(500);

    private StatusText() {}

    static boolean isStuck(Netplay<?> net) {
        return net.waiting().compareTo(NOTICEABLE_WAIT) > 0;
    }

    /** A line or two on why the match's clock is stopped, if it is. */
    static List<String> clockStop(Netplay<?> net) {
        Pause pause = net.paused().orElse(null);
        if (pause != null) {
            String name = net.lobby()
                    .flatMap(lobby -> lobby.member(pause.memberId()))
                    .map(Lobby.Member::name)
                    .orElse("A player");
            boolean own = net.me().filter(me -> me.id() == pause.memberId()).isPresent();
            String left = Wording.clock((int) (pause.left().toMillis() / 1000), 1);
            return List.of(
                    (own ? "You have" : name + " has") + " paused the match.", "It goes on by itself in " + left + ".");
        }
        List<String> loading =
                net.stillLoading().stream().map(Lobby.Member::name).toList();
        return loading.isEmpty() ? List.of() : List.of("Waiting for " + Wording.names(loading) + " to load.");
    }

    /** Empty if all is well. */
    static String of(Netplay<?> net) {
        if (net.phase() == Netplay.Phase.CLOSED) {
            return "";
        } else if (net.isReconnecting()) {
            return "Reconnecting…";
        } else if (net.phase() == Netplay.Phase.CATCHING_UP) {
            return "Catching up…";
        }
        List<String> offline = net.lobby().stream()
                .flatMap(lobby -> lobby.members().stream())
                .filter(member -> !member.online() && !member.isSpectator())
                .map(Lobby.Member::name)
                .toList();
        if (isStuck(net)) {
            long seconds = net.waiting().toMillis() / 1000;
            return "Waiting for " + (offline.isEmpty() ? "a slow player or connection" : Wording.names(offline))
                    + (seconds == 0 ? "." : " (" + seconds + " s so far).");
        } else if (offline.isEmpty() || !net.phase().isInMatch()) {
            return "";
        }
        return Wording.names(offline) + (offline.size() == 1 ? " is" : " are") + " offline.";
    }
}
