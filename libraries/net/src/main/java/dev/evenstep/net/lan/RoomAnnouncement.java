package dev.evenstep.net.lan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Text;
import dev.evenstep.net.Invite;
import dev.evenstep.net.LanRooms;
import java.util.Map;
import java.util.Optional;
import javax.jmdns.ServiceInfo;

/** What is said of a room on the local network: the TXT record of a DNS-SD service. */
public record RoomAnnouncement(String invite, String game, String owner) {
    static final String TYPE = "_evenstep._tcp.local.";

    /** Empty for a service whose TXT record has no invite. */
    static Optional<RoomAnnouncement> of(ServiceInfo service) {
        String game = text(service, "game", GameInfo.MAX_NAME);
        String owner = text(service, "owner", Limits.NAME_CHARACTERS);
        Optional<String> invite = Optional.ofNullable(service.getPropertyString("invite"));
        return invite.map(text -> new RoomAnnouncement(text, game, owner));
    }

    private static String text(ServiceInfo service, String key, int most) {
        byte[] bytes = service.getPropertyBytes(key);
        return bytes == null ? "" : Text.clean(new String(bytes, UTF_8), most);
    }

    ServiceInfo service(String name, int port) {
        var text =
                Map.of("invite", invite.getBytes(UTF_8), "game", game.getBytes(UTF_8), "owner", owner.getBytes(UTF_8));
        return ServiceInfo.create(TYPE, name, port, 0, 0, text);
    }

    /** Empty if the invite cannot be read. */
    Optional<LanRooms.Room> room() {
        try {
            return Optional.of(new LanRooms.Room(Invite.parse(invite), game, owner));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
