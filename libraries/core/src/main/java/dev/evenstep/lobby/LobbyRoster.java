package dev.evenstep.lobby;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is in a room, and who owns it. */
public final class LobbyRoster {
    /** An owner that is silent for this long has a stand-in until it is heard again. */
    private static final long STAND_IN_AFTER = 2 * Nanos.SECOND;

    private final List<Member> members = new ArrayList<>();
    private final RoomEnvironment environment;

    /** The ids of the members' links, in their order, so that a datagram's member is found without touching the others. */
    private int[] linkIds = {};

    /** The owner, or its stand-in. */
    private @Nullable Member actingOwner;

    LobbyRoster(RoomEnvironment environment) {
        this.environment = environment;
    }

    /** In the order in which they came. */
    List<Member> members() {
        return members;
    }

    public Optional<Member> member(int id) {
        return members.stream().filter(member -> member.id() == id).findFirst();
    }

    public @Nullable Member withLink(int id) {
        for (int i = 0; i < linkIds.length; i++) {
            if (linkIds[i] == id) {
                return members.get(i);
            }
        }
        return null;
    }

    public Optional<Member> withToken(Bytes token) {
        Bytes digest = token.sha256();
        return members.stream().filter(member -> member.hasToken(digest)).findFirst();
    }

    int spectators() {
        return (int) members.stream().filter(member -> !member.isPlayer()).count();
    }

    /** Adds a newcomer, or takes note of a member's new link. */
    void put(Member member) {
        if (!members.contains(member)) {
            members.add(member);
        }
        onChanged();
    }

    void remove(Member member) {
        members.remove(member);
        onChanged();
    }

    /** Forgets everyone, and tells nobody. */
    public void clear() {
        members.clear();
        onChanged();
    }

    private void onChanged() {
        linkIds = members.stream().mapToInt(member -> member.link().id()).toArray();
        chooseOwner();
    }

    MemberRole roleOf(Member member) {
        if (member == members.get(0)) {
            return MemberRole.OWNER;
        }
        return member == actingOwner ? MemberRole.STAND_IN : MemberRole.MEMBER;
    }

    Member actingOwner() {
        return requireNonNull(actingOwner);
    }

    /**
     * The owner is whoever has been here longest. While that is silent, the first player that is not stands in, or else the first such
     * spectator. Returns whether the choice has changed.
     */
    boolean chooseOwner() {
        Member chosen = null;
        for (int i = members.size() - 1; i >= 0; i--) {
            Member member = members.get(i);
            boolean heard = member.isLocal() || member.silentNanos() < STAND_IN_AFTER;
            boolean outranks = i == 0 || member.isPlayer() || chosen == null || !chosen.isPlayer();
            if ((heard && outranks) || (i == 0 && chosen == null)) {
                chosen = member;
            }
        }
        boolean changed = chosen != actingOwner;
        if (changed && chosen != null && actingOwner != null) {
            environment.onEvent(Event.NEW_OWNER, chosen.id(), chosen.name());
        }
        actingOwner = chosen;
        return changed;
    }
}
