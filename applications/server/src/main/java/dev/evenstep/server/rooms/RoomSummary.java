package dev.evenstep.server.rooms;

import dev.evenstep.GameInfo;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A room as other threads see it.
 *
 * @param lobby empty while the room has no members
 * @param tick empty between matches
 * @param addresses where each member last connected from, by its id
 */
public record RoomSummary(Optional<Lobby> lobby, OptionalInt tick, Map<Integer, String> addresses) {
    static final RoomSummary EMPTY = new RoomSummary(Optional.empty(), OptionalInt.empty(), Map.of());

    public List<Lobby.Member> members() {
        return lobby.map(Lobby::members).orElse(List.of());
    }

    public int bots() {
        return lobby.map(open -> open.rules().views().bots()).orElse(0);
    }

    /** How many seats are taken, by members or by the room's bots. */
    public int players() {
        return bots()
                + members().stream().mapToInt(member -> member.seats().size()).sum();
    }

    public int spectators() {
        return (int) members().stream().filter(Lobby.Member::isSpectator).count();
    }

    public int silentMembers() {
        return (int) members().stream().filter(member -> !member.online()).count();
    }

    public int matches() {
        return tick.isPresent() ? 1 : 0;
    }

    public @Nullable Integer seatsOrNull() {
        return lobby.map(open -> open.rules().seats()).orElse(null);
    }

    public @Nullable Integer tickOrNull() {
        return tick.isPresent() ? Integer.valueOf(tick.getAsInt()) : null;
    }

    boolean isElectedMatch() {
        return tick.isPresent()
                && lobby.filter(open -> open.rules().mode() == Mode.ELECTED).isPresent();
    }

    public Lobby.Access access() {
        return lobby.map(Lobby::access).orElse(Lobby.Access.PRIVATE);
    }

    /** Empty unless the owner has listed the room. */
    Optional<Listing> listing(RoomCode code, GameInfo game) {
        if (access() != Lobby.Access.LISTED || members().stream().noneMatch(Lobby.Member::online)) {
            return Optional.empty();
        }
        Lobby open = lobby.orElseThrow();
        String owner = open.member(open.owner()).map(Lobby.Member::name).orElse("");
        Rules rules = open.rules();
        return Optional.of(new Listing(
                code, game.name(), rules.variant(), owner, players(), rules.seats(), spectators(), matches() > 0));
    }

    /** It is at most a second, so that no member can hold a drain up for long. */
    public int slowestPingMillis() {
        return Math.min(
                1000,
                members().stream().mapToInt(Lobby.Member::pingMillis).max().orElse(0));
    }
}
