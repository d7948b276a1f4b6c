package dev.evenstep.lobby;

import dev.evenstep.Lobby;
import dev.evenstep.protocol.Message.LobbyEdit;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.MessageCodec;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends the lobby to the members. In a crowded room it sends only what has changed, since a hundred members who each got the whole
 * lobby at each other's every move would get more of it than of the match.
 */
public final class LobbyBroadcaster {
    /** A room with more members than this is crowded. */
    public static final int CROWD = 16;

    private final List<Member> members;
    private final Supplier<Lobby> current;
    private final Runnable onChanged;

    private @Nullable Lobby published;
    private boolean pending;

    LobbyBroadcaster(List<Member> members, Supplier<Lobby> current, Runnable onChanged) {
        this.onChanged = onChanged;
        this.members = members;
        this.current = current;
    }

    public boolean hasPublished(Lobby lobby) {
        return lobby.equals(published);
    }

    private boolean isCrowded() {
        return members.size() > CROWD;
    }

    /** {@code newcomer}, if there is one, has not had the earlier lobbies. */
    void publish(@Nullable Member newcomer) {
        pending = false;
        onChanged.run();
        send(newcomer);
    }

    /** For a change of pings or of who is heard, which the journal does not keep. */
    void publishLinkChanges() {
        send(null);
    }

    private void send(@Nullable Member newcomer) {
        if (members.isEmpty()) {
            published = null;
            return;
        }
        Lobby before = published;
        Lobby lobby = current.get();
        published = lobby;
        boolean sameRules = before != null && before.rules().equals(lobby.rules());
        boolean editable = before != null && sameRules && before.access() == lobby.access() && isCrowded();
        byte[] update = MessageCodec.encode(
                before != null && editable ? LobbyEdit.between(before, lobby) : new LobbyState(lobby));
        for (Member member : members) {
            member.stream().send(member == newcomer ? MessageCodec.encode(new LobbyState(lobby)) : update);
        }
    }

    /** For a change that makes no new version. In a crowded room it waits for {@link #flush}, with others of its kind. */
    public void publishSoon() {
        pending = true;
        if (!isCrowded()) {
            flush();
        }
    }

    public void flush() {
        if (pending) {
            publish(null);
        }
    }

    /** Sends one member again what all were sent last. */
    public void resend(Member member) {
        member.send(new LobbyState(published == null ? current.get() : published));
    }
}
