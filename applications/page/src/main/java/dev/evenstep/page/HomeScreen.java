package dev.evenstep.page;

import dev.evenstep.GameType;
import dev.evenstep.Listing;
import dev.evenstep.Mode;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.presentation.GameDescriptions;
import dev.evenstep.web.RoomLink;
import dev.evenstep.web.WebClient;
import java.util.List;
import java.util.function.Consumer;
import org.teavm.jso.dom.html.HTMLElement;

/** Takes a code or a link. On a server it also lists the public rooms, and creates new ones. */
record HomeScreen(WebClient client, Consumer<RoomLink> open) {
    void show(String error) {
        Dom.setText("home-error", error);
        Dom.setEnabled(Dom.get("create"), true);
        Dom.on(Dom.get("code-form"), "submit", this::join);
        // Only a server has a list. A player's host refuses, and has no second room to give.
        client.browse(this::showServer, refusal -> {});
    }

    private void join() {
        RoomLink link;
        try {
            link = RoomLink.parse(Dom.value("code"));
        } catch (IllegalArgumentException e) {
            Dom.setText(
                    "home-error",
                    Dom.value("code").isBlank() ? "Type the room's code first." : String.valueOf(e.getMessage()));
            return;
        }
        open.accept(link);
    }

    private void showServer(List<Listing> rooms) {
        HTMLElement games = Dom.cleared("create-game");
        PageMain.GAMES.forEach(type -> Dom.add(games, "option", "", type.info().name()));
        Dom.on(games, "change", HomeScreen::showRules);
        Dom.on(Dom.get("create-rule"), "change", HomeScreen::describe);
        Dom.on(Dom.get("create-form"), "submit", () -> create(game().rules(Dom.value("create-rule"))));
        showRules();
        Dom.setShown("create-form", true);

        Dom.on(
                Dom.get("refresh"),
                "click",
                () -> client.browse(this::showListings, refusal -> Dom.setText("home-error", refusal.message())));
        showListings(rooms);
    }

    private void showListings(List<Listing> rooms) {
        HTMLElement list = Dom.cleared("listings");
        for (Listing room : rooms) {
            HTMLElement row = Dom.add(list, "button", "row", "");
            Dom.add(row, "span", "name", room.owner());
            Dom.add(
                    row,
                    "small",
                    "",
                    room.game() + " · " + room.players() + " of " + room.seats()
                            + (room.playing() ? " · playing" : ""));
            Dom.on(row, "click", () -> open.accept(new RoomLink(room.code(), "")));
        }
        if (rooms.isEmpty()) {
            Dom.add(list, "div", "row vacant", "None just now");
        }
        Dom.setShown("listed", true);
    }

    private static GameType<?> game() {
        return PageMain.gameNamed(Dom.value("create-game")).orElseThrow();
    }

    private static void showRules() {
        HTMLElement rules = Dom.cleared("create-rule");
        game().info().variants().forEach(variant -> Dom.add(rules, "option", "", variant.name()));
        Dom.setShown("create-rule", game().info().variants().size() > 1);
        describe();
    }

    private static void describe() {
        Dom.toggleClass(Dom.get("create-about"), "error", false);
        Dom.setText("create-about", GameDescriptions.of(game().info().name(), Dom.value("create-rule")));
    }

    private void create(Rules rules) {
        Dom.setEnabled(Dom.get("create"), false);
        client.create(game(), rules, Dom.value("create-key").strip(), open, refusal -> onRefused(rules, refusal));
    }

    private void onRefused(Rules rules, Refusal refusal) {
        List<Mode> modes = game().info().modes(game().info().variant(rules.variant()));
        int next = modes.indexOf(rules.mode()) + 1;
        if (refusal.reason() == Refusal.Reason.BAD_RULES && next < modes.size()) {
            // A server without the game's code cannot be its authority, but can relay it in another mode.
            create(rules.withMode(modes.get(next)));
            return;
        }
        Dom.setEnabled(Dom.get("create"), true);
        Dom.setText("create-about", refusal.message());
        Dom.toggleClass(Dom.get("create-about"), "error", true);
        if (refusal.reason() == Refusal.Reason.UNAUTHORISED) {
            Dom.setShown("create-key", true);
        }
    }
}
