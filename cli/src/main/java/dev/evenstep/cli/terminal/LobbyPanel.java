package dev.evenstep.cli.terminal;

import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Rules;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The lobby: who is here, the rules and the invites, and the keys that change them. */
final class LobbyPanel {
    private final Netplay<?> net;
    private final GameInfo game;
    private final List<String> invites;
    private final String keyHelp;

    LobbyPanel(Netplay<?> net, GameInfo game, List<String> invites, String keyHelp) {
        this.net = net;
        this.game = game;
        this.invites = invites;
        this.keyHelp = keyHelp;
    }

    /** Returns whether the key asks to play. */
    boolean key(Key key, Lobby lobby) {
        Rules rules = lobby.rules();
        if (key.is("m") && net.isOwner()) {
            net.rules(rules.withMode(game.modes()
                    .get((game.modes().indexOf(rules.mode()) + 1) % game.modes().size())));
        } else if (key.is("k") && net.isOwner() && lobby.members().size() > 1) {
            net.kick(lobby.members().get(lobby.members().size() - 1).id());
        }
        return key.is("enter", "r");
    }

    void draw(Canvas canvas, Lobby lobby, boolean ready) {
        int y = 1;
        canvas.text(
                canvas.text(2, y, game.name(), Palette.TITLE), y, "  " + Wording.rules(lobby.rules()), Palette.PLAIN);
        y += 2;
        for (int seat = 0; seat < lobby.rules().seats(); seat++) {
            drawSeat(canvas, y++, lobby, seat);
        }
        if (!invites.isEmpty() && lobby.players().contains("")) {
            canvas.text(2, ++y, "A friend joins with:  evenstep join INVITE", Palette.PLAIN);
            for (String invite : invites) {
                // Unindented pieces that fill the row, so that an invite can still be copied whole.
                int indent = invite.length() + 4 <= canvas.width ? 4 : 0;
                for (int from = 0; from < invite.length(); from += canvas.width) {
                    canvas.text(indent, ++y, invite.substring(from), Palette.CALM);
                }
            }
            y++;
        }
        canvas.text(
                2,
                y + 1,
                ready ? "The match starts when everyone is ready." : "Press Enter when you are ready.",
                Palette.TITLE);
        canvas.text(2, y + 3, keyHelp, Palette.DIM);
        String owner =
                net.isOwner() ? "  M mode" + (lobby.members().size() > 1 ? "  K remove the last to join" : "") : "";
        canvas.text(
                2, canvas.height - 1, (ready ? "Enter not ready" : "Enter ready") + owner + "  Q leave", Palette.DIM);
    }

    private void drawSeat(Canvas canvas, int y, Lobby lobby, int seat) {
        canvas.text(2, y, String.format(Locale.ROOT, "%2d", seat + 1), Palette.DIM);
        lobby.holderOf(seat)
                .ifPresentOrElse(
                        member -> {
                            boolean first = member.seats().get(0) == seat;
                            String role = !first
                                    ? ""
                                    : net.me().equals(Optional.of(member))
                                            ? " (you)"
                                            : member.id() == lobby.owner() ? " (owner)" : "";
                            canvas.text(
                                    canvas.text(6, y, Canvas.fit(lobby.players().get(seat), 24), Palette.PLAIN),
                                    y,
                                    role,
                                    Palette.DIM);
                            canvas.text(
                                    39,
                                    y,
                                    member.ready() ? "ready" : "not ready",
                                    member.ready() ? Palette.GOOD : Palette.WARNING);
                            canvas.text(50, y, member.pingMillis() + " ms", Palette.DIM);
                        },
                        () -> canvas.text(6, y, "waiting for a player", Palette.DIM));
    }
}
