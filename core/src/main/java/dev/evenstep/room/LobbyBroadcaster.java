package dev.evenstep.room;

import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.protocol.Message.LobbyEdit;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.MessageCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the members of the lobby. In a crowded room it sends only what has changed, since a hundred members who each
 * heard the whole lobby at each other's every move would get more of it than of the match.
 */
final class LobbyBroadcaster {
    private final List<Member> members;
    private @Nullable Lobby told;

    LobbyBroadcaster(List<Member> members) {
        this.members = members;
    }

    @Nullable
    Lobby told() {
        return told;
    }

    boolean isCrowded() {
        return members.size() > Limits.LOG_SEATS;
    }

    /** {@code newcomer}, if there is one, has not heard the earlier lobbies. */
    void tell(Lobby lobby, @Nullable Member newcomer) {
        Lobby before = told;
        told = lobby;
        boolean editable = before != null
                && isCrowded()
                && before.rules().equals(lobby.rules())
                && before.access() == lobby.access();
        byte[] news = MessageCodec.encode(
                before != null && editable ? LobbyEdit.between(before, lobby) : new LobbyState(lobby));
        for (Member member : members) {
            member.stream.send(member == newcomer ? MessageCodec.encode(new LobbyState(lobby)) : news);
        }
    }
}
