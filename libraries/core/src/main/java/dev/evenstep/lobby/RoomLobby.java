package dev.evenstep.lobby;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.journal.JournalWriter;
import dev.evenstep.journal.MemberRecord;
import dev.evenstep.journal.RoomRecord;
import dev.evenstep.journal.StoredRoom;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Serializer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The lobby as the room keeps it. Each change is checked here, and then sent to every member. One that bears on the next match makes
 * a new version, which clears every ready mark.
 */
public final class RoomLobby {
    private final GameInfo game;
    private final RoomEnvironment environment;
    private final BanList bans = new BanList();
    private final LobbyRoster roster;
    private final SeatAllocator seats;
    private final SetupBytesStore setupBytes;
    private final LobbyBroadcaster broadcaster;
    private final JournalWriter journal;

    private Rules rules;
    private Lobby.Access access = Lobby.Access.PRIVATE;
    private Optional<Reservation> reservation = Optional.empty();
    private int version;
    private int epoch;
    private boolean fenced;

    /** The version with which it was recovered. */
    private int recoveredVersion;

    /** Throws {@link BadRulesException} for rules that the game or the environment cannot have. */
    public RoomLobby(GameInfo game, Rules rules, RoomEnvironment environment) {
        this.game = game;
        this.environment = environment;
        this.rules = BadRulesException.check(game, rules, environment);
        roster = new LobbyRoster(environment);
        seats = new SeatAllocator(roster.members());
        setupBytes = new SetupBytesStore(roster.members());
        journal = new JournalWriter(environment.journal());
        broadcaster = new LobbyBroadcaster(roster.members(), this::toLobby, journal::markRecordChanged);
    }

    public GameInfo game() {
        return game;
    }

    public RoomEnvironment environment() {
        return environment;
    }

    public BanList bans() {
        return bans;
    }

    public LobbyRoster roster() {
        return roster;
    }

    /** In the order in which they came. */
    public List<Member> members() {
        return roster.members();
    }

    public SeatAllocator seats() {
        return seats;
    }

    public SetupBytesStore setupBytes() {
        return setupBytes;
    }

    public LobbyBroadcaster broadcaster() {
        return broadcaster;
    }

    public JournalWriter journal() {
        return journal;
    }

    /** Whether the room must confirm nothing for now, since its backup may be taking it over. */
    public boolean isFenced() {
        return fenced;
    }

    public void setFenced(boolean fenced) {
        this.fenced = fenced;
    }

    /** How often the room has been recovered. */
    public int epoch() {
        return epoch;
    }

    public Rules rules() {
        return rules;
    }

    /** For a room that has no member yet. */
    public void reserve(Reservation reserved) {
        BadRulesException.check(
                "The number of players", reserved.roster().size(), rules.memberSeats(), rules.memberSeats());
        reservation = Optional.of(reserved);
        journal.markRecordChanged();
        setupBytes.put(Chunk.OF_MATCH, reserved.setup());
    }

    public Optional<Reservation> reservation() {
        return reservation;
    }

    /** In a reserved room nobody has the owner's powers. */
    public MemberRole roleOf(Member member) {
        MemberRole role = roster.roleOf(member);
        return role == MemberRole.OWNER && reservation.isPresent() ? MemberRole.STAND_IN : role;
    }

    boolean isLocked() {
        return access == Lobby.Access.LOCKED;
    }

    /** Whether its members may not know each other: it is reserved or listed, or one of them came in while it was listed. */
    public boolean hasStrangers() {
        return reservation.isPresent()
                || access == Lobby.Access.LISTED
                || members().stream().anyMatch(Member::cameWhileListed);
    }

    int maxSpectators() {
        return Math.min(rules.spectators().limit(), environment.memberLimits().spectators());
    }

    /** Adds a newcomer, or brings a member's new process up to date. Spectators come and go without clearing ready marks. */
    void enter(Member member) {
        if (access == Lobby.Access.LISTED && !members().contains(member)) {
            member.markCameWhileListed();
        }
        roster.put(member);
        setupBytes.sendAll(member);
        version += member.isPlayer() ? 1 : 0;
        broadcaster.publish(member);
        if (reservation.isPresent() && member.isPlayer()) {
            Bytes reserved =
                    reservation.get().roster().get(member.seats().get(0)).setup();
            if (setupBytes.put(member.id(), reserved)) {
                nextVersion();
            }
        }
    }

    public void remove(Member member) {
        roster.remove(member);
        setupBytes.forget(member);
        if (members().isEmpty()) {
            // Nobody would be left to unlock it, or to want it listed.
            access = Lobby.Access.PRIVATE;
        }
        version += member.isPlayer() ? 1 : 0;
        broadcaster.publish(null);
    }

    public void setAccess(Lobby.Access next) {
        if (next != access) {
            access = next;
            broadcaster.publish(null);
        }
    }

    /** Throws {@link BadRulesException} if the rules have too few places for those who are here. */
    public void setRules(Rules next) {
        if (next.memberSeats() < seats.taken()) {
            throw new BadRulesException(
                    seats.taken() + " seats are taken, and those rules have only " + next.memberSeats() + ".");
        } else if (next.spectators().limit() < roster.spectators()) {
            throw new BadRulesException("Those rules allow " + next.spectators().limit() + " spectators, and there are "
                    + roster.spectators() + ". Seat or kick some first.");
        }
        rules = next;
        seats.fitInto(next);
        nextVersion();
    }

    /** See {@link dev.evenstep.Netplay#assign}. Throws {@link BadRulesException} if the member cannot have those seats. */
    public void assign(Member member, List<Integer> wanted) {
        BadRulesException.check("The number of seats for " + member.name(), wanted.size(), 0, member.maxSeats());
        wanted.forEach(seat -> BadRulesException.check("A seat", seat, 0, rules.memberSeats() - 1));
        Map<Member, List<Integer>> next = seats.afterAssigning(member, wanted);
        if (next.values().stream().filter(List::isEmpty).count() > Math.max(roster.spectators(), maxSpectators())) {
            throw new BadRulesException(
                    "That would make more than the " + maxSpectators() + " spectators that this room allows.");
        }
        setupBytes.checkTotal(other -> (long) setupBytes.get(other.id()).size()
                * requireNonNull(next.get(other)).size());
        next.forEach(Member::setSeats);
        // Only players have setup bytes, which keeps their sum bounded. A member sends its own again when it gets a
        // seat.
        members().stream().filter(other -> !other.isPlayer()).forEach(other -> setupBytes.put(other.id(), Bytes.EMPTY));
        nextVersion();
    }

    /** The new version follows the bytes down each stream, so whoever is ready for it has them all. */
    public void setSetupBytes(Member from, boolean forMatch, Bytes bytes) {
        if (reservation.isPresent()) {
            throw new BadRulesException("This room was reserved with its setup bytes, which cannot be changed.");
        } else if (!forMatch) {
            setupBytes.checkTotal(member -> (long) (member == from ? bytes : setupBytes.get(member.id())).size()
                    * member.seats().size());
        }
        if ((forMatch || from.isPlayer()) && setupBytes.put(forMatch ? Chunk.OF_MATCH : from.id(), bytes)) {
            nextVersion();
        }
    }

    public void markReady(Member member, Ready mark) {
        if (member.mark(mark, version)) {
            broadcaster.publishSoon();
        }
    }

    public boolean isAllReady(int forVersion) {
        return forVersion == version && toLobby().allReady();
    }

    public void nextVersion() {
        version++;
        broadcaster.publish(null);
    }

    /** Publishes any change of the owner, or notable change of a player's link. */
    public void refresh(long now) {
        boolean changed = roster.chooseOwner();
        for (int i = 0; i < members().size(); i++) {
            Member member = members().get(i);
            boolean wasOnline = member.isOnline();
            changed |= member.refresh(now);
            if (member.isOnline() != wasOnline) {
                environment.onEvent(wasOnline ? Event.WENT_SILENT : Event.HEARD_AGAIN, member.id(), member.name());
            }
        }
        if (changed) {
            broadcaster.publishLinkChanges();
        }
    }

    /** The setup of a match that starts now. */
    public Setup toSetup(long seed) {
        var players = new ArrayList<>(Collections.nCopies(rules.seats(), new Setup.Player("", Bytes.EMPTY)));
        for (Member member : members()) {
            Bytes bytes = setupBytes.get(member.id());
            member.seats().forEach(seat -> players.set(seat, new Setup.Player(member.nameOn(seat), bytes)));
        }
        for (int bot = 0; bot < rules.views().bots(); bot++) {
            players.set(rules.memberSeats() + bot, new Setup.Player("Bot " + (bot + 1), Bytes.EMPTY));
        }
        return new Setup(rules, seed, setupBytes.get(Chunk.OF_MATCH), players);
    }

    /** The lobby as members see it. There must be a member. */
    public Lobby toLobby() {
        List<Lobby.Member> entries =
                members().stream().map(member -> member.lobbyEntry(version)).toList();
        List<String> names =
                toSetup(0).players().stream().map(Setup.Player::name).toList();
        return new Lobby(version, roster.actingOwner().id(), withoutSecrets(rules), access, entries, names);
    }

    /** With views, whoever knew the seed could foresee the game. */
    static Rules withoutSecrets(Rules rules) {
        return rules.mode().hasViews() ? rules.withSeed(OptionalLong.empty()) : rules;
    }

    public List<MemberRecord> memberRecords() {
        return members().stream().map(member -> member.toRecord(version)).toList();
    }

    /** What a {@link RoomRecord} has of it beside its rules and its members. */
    public void serialize(Serializer io) throws MalformedException {
        access = io.value(access, Codec.choice(Lobby.Access.values()));
        reservation = io.value(reservation, Reservation.CODEC.optional());
        version = io.value(version, Codec.varint(Integer.MAX_VALUE / 2));
        seats.serialize(io);
        bans.serialize(io);
    }

    /** After {@link #serialize} has read the rest: takes the members of a stored room, with the {@code streams} that it kept by their ids. */
    public void recover(StoredRoom stored, Map<Integer, Bytes> streams, LinkAllocator links) throws MalformedException {
        epoch = stored.record().epoch() + 1;
        recoveredVersion = version;
        for (MemberRecord member : stored.record().members()) {
            boolean fits = member.id() > 0
                    && roster.member(member.id()).isEmpty()
                    && member.seats().stream().allMatch(seat -> seat < rules.memberSeats())
                    && members().stream().allMatch(other -> Collections.disjoint(other.seats(), member.seats()));
            if (!fits) {
                throw new MalformedException("a member that does not fit the room");
            }
            var connection =
                    MemberConnection.recover(member, epoch, Optional.ofNullable(streams.get(member.id())), links);
            roster.put(Member.recover(member, version, connection, environment.memberMemory(member.id())));
        }
        setupBytes.recover(stored.setupBytes());
        broadcaster.publish(null);
    }

    /** A member of a recovered room has reported that it last had the lobby of that version. */
    public void onReturned(Member member, int lobbyVersion) {
        // A later version than the journal's was the earlier room's, and has nothing to do with this one's of that
        // number.
        if (lobbyVersion != recoveredVersion) {
            setupBytes.replaceAll(member);
        }
        broadcaster.publishSoon();
    }
}
