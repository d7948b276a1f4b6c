package dev.evenstep.examples.pong;

import dev.evenstep.Ending;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;

/** The line under the court. */
final class Caption {
    private Caption() {}

    static String of(Netplay<Pong> net) {
        return switch (net.phase()) {
            case CONNECTING -> "Connecting...";
            case LOBBY ->
                net.ending()
                        .filter(ending -> !net.me().orElseThrow().ready())
                        .map(ending -> ending.message() + " Press a key or tap to play again.")
                        .orElse("Waiting for the other player");
            case COUNTDOWN -> sides(net) + ". Starting in " + (net.countdown().toMillis() / 1000 + 1);
            case PLAYING -> net.isReconnecting() ? "Reconnecting..." : "";
            case CATCHING_UP -> "Catching up...";
            case CLOSED ->
                net.refusal()
                        .map(Refusal::message)
                        .or(() -> net.ending().map(Ending::message))
                        .orElse("");
        };
    }

    private static String sides(Netplay<Pong> net) {
        return "You are on the " + (net.seats().contains(0) ? "left" : "right");
    }
}
