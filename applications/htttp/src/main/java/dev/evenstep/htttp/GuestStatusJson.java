package dev.evenstep.htttp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Text;

/** Says where a guest stands: its room, its match, and how that ended. docs/htttp.md lists the fields. */
final class GuestStatusJson {
    private GuestStatusJson() {}

    static ObjectNode of(ScriptMember guest) {
        var net = guest.net;
        Lobby lobby = net.lobby().orElseThrow();
        ObjectNode state = JsonNodeFactory.instance
                .objectNode()
                .put("room", guest.room.text())
                .put("player", Integer.parseInt(guest.id()))
                .put("phase", Text.slug(net.phase()))
                .put("applied", guest.keys.applied())
                .put("rule", lobby.rules().variant())
                .put("seats", lobby.rules().seats())
                .put("bots", lobby.rules().views().bots())
                .put("owner", lobby.owner());
        if (net.phase() == Netplay.Phase.LOBBY) {
            ArrayNode members = state.putArray("members");
            lobby.members()
                    .forEach(member -> members.addObject()
                            .put("player", member.id())
                            .put("name", member.name())
                            .put(
                                    "seat",
                                    member.isSpectator() ? null : member.seats().get(0))
                            .put("ready", member.ready()));
        } else if (net.phase().isInMatch()) {
            state.put("countdownMs", net.countdown().toMillis()).put("tick", net.tick());
            new MatchJson(net).addTo(state);
        }
        net.ending()
                .ifPresent(ending -> new MatchJson(net)
                        .addResult(state.putObject("ending")
                                .put("reason", Text.slug(ending.reason()))
                                .put("message", ending.message())
                                .put("tick", ending.tick())));
        net.refusal()
                .ifPresent(why -> state.put("reason", Text.slug(why.reason())).put("message", why.message()));
        return state;
    }
}
