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
                    .orElse(Phrase.A_PLAYER.text());
            boolean own = net.me().filter(me -> me.id() == pause.memberId()).isPresent();
            String left = Wording.clock((int) (pause.left().toMillis() / 1000), 1);
            return List.of(
                    own ? Phrase.PAUSED_BY_YOU.text() : Phrase.PAUSED_BY.text(name), Phrase.PAUSE_ENDS_IN.text(left));
        }
        List<String> loading =
                net.stillLoading().stream().map(Lobby.Member::name).toList();
        return loading.isEmpty() ? List.of() : List.of(Phrase.LOADING_TEXT.text(Wording.names(loading)));
    }

    /** Empty if all is well. */
    static String of(Netplay<?> net) {
        if (net.phase() == Netplay.Phase.CLOSED) {
            return "";
        } else if (net.isReconnecting()) {
            return Phrase.RECONNECTING.text();
        } else if (net.phase() == Netplay.Phase.CATCHING_UP) {
            return Phrase.CATCHING_UP.text();
        }
        List<String> offline = net.lobby().stream()
                .flatMap(lobby -> lobby.members().stream())
                .filter(member -> !member.online() && !member.isSpectator())
                .map(Lobby.Member::name)
                .toList();
        if (isStuck(net)) {
            long seconds = net.waiting().toMillis() / 1000;
            String who = offline.isEmpty() ? Phrase.SLOW_PLAYER.text() : Wording.names(offline);
            return (seconds == 0 ? Phrase.WAITING_FOR : Phrase.WAITING_FOR_SECONDS).text(who, seconds);
        } else if (offline.isEmpty() || !net.phase().isInMatch()) {
            return "";
        }
        return (offline.size() == 1 ? Phrase.ONE_OFFLINE : Phrase.MANY_OFFLINE).text(Wording.names(offline));
    }
}
