package dev.evenstep.room;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.Message.RunningMatch;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lobby as the room keeps it: members, seats, owner, rules, setup bytes and ready marks. It tells all of changes. */
final class LobbyRoster {
    /** An owner that is silent for this long has a stand-in until it is heard again. */
    private static final long STAND_IN_AFTER = 2 * Nanos.SECOND;

    private final List<Member> members = new ArrayList<>();
    private final LobbyBroadcaster broadcaster = new LobbyBroadcaster(members);
    private final RoomEnvironment environment;
    private Rules rules;
    private Lobby.Access access = Lobby.Access.PRIVATE;
    /** The owner, or its stand-in. */
    private @Nullable Member acting;

    /** Seats that nobody may take until the match ends. */
    private final Set<Integer> closedSeats = new HashSet<>();

    private Bytes ownerSetup = Bytes.EMPTY;
    private int version;

    /** The members' links, in their order, so that finding one in a crowd reads no member but that. */
    private int[] links = {};

    private boolean unpublished;

    LobbyRoster(Rules rules, RoomEnvironment environment) {
        this.environment = environment;
        this.rules = rules;
    }

    /** In the order in which they came. */
    List<Member> members() {
        return members;
    }

    /** The very lobby that was last sent. */
    @Nullable
    Lobby told() {
        return broadcaster.told();
    }

    Rules rules() {
        return rules;
    }

    Optional<Member> member(int id) {
        return members.stream().filter(member -> member.id == id).findFirst();
    }

    @Nullable
    Member withLink(int id) {
        for (int i = 0; i < links.length; i++) {
            if (links[i] == id) {
                return members.get(i);
            }
        }
        return null;
    }

    private void listLinks() {
        links = members.stream().mapToInt(member -> member.link.id()).toArray();
    }

    Optional<Member> withToken(Bytes token) {
        return members.stream().filter(member -> member.hasToken(token)).findFirst();
    }

    MemberRole roleOf(Member member) {
        if (member == members.get(0)) {
            return MemberRole.OWNER;
        }
        return member == acting ? MemberRole.STAND_IN : MemberRole.MEMBER;
    }

    Bytes ownerSetup() {
        return ownerSetup;
    }

    /** The owner is whoever has been here longest. While that is absent, the first player that is not stands in. */
    private boolean chooseOwner() {
        Member chosen = null;
        for (int i = members.size() - 1; i >= 0; i--) {
            Member member = members.get(i);
            boolean here = member.local || member.idleTimer.nanos() < STAND_IN_AFTER;
            if (here && (i == 0 || !member.seats.isEmpty() || chosen == null || chosen.seats.isEmpty())) {
                chosen = member;
            }
        }
        chosen = chosen == null && !members.isEmpty() ? members.get(0) : chosen;
        boolean passed = chosen != acting;
        if (passed && chosen != null && acting != null) {
            environment.onEvent(RoomEnvironment.Event.NEW_OWNER, chosen.id, chosen.name);
        }
        acting = chosen;
        return passed;
    }

    Lobby.Access access() {
        return access;
    }

    void access(Lobby.Access next) {
        if (next != access) {
            access = next;
            publish();
        }
    }

    List<Integer> freeSeats() {
        return IntStream.range(0, rules.memberSeats())
                .boxed()
                .filter(seat -> !closedSeats.contains(seat)
                        && members.stream().noneMatch(member -> member.seats.contains(seat)))
                .toList();
    }

    int takenSeats() {
        return members.stream().mapToInt(member -> member.seats.size()).sum();
    }

    void closeSeats(List<Integer> seats) {
        closedSeats.addAll(seats);
    }

    void openSeats() {
        closedSeats.clear();
    }

    int spectators() {
        return (int) members.stream().filter(member -> member.seats.isEmpty()).count();
    }

    int maxSpectators() {
        return Math.min(rules.spectators().limit(), environment.allowance().spectators());
    }

    /** Adds a newcomer, or brings a member's new process up to date. */
    void enter(Member member) {
        if (!members.contains(member)) {
            members.add(member);
        }
        sendSetup(member, Chunk.OF_MATCH, ownerSetup);
        members.forEach(other -> sendSetup(member, other.id, other.setup));
        changedBy(member, member);
    }

    private static void sendSetup(Member to, int key, Bytes bytes) {
        if (bytes.size() > 0) {
            ChunkedTransfer.send(to.stream, TransferKind.SETUP, key, bytes);
        }
    }

    void remove(Member member) {
        members.remove(member);
        // Nobody would be left to unlock it, or to want it listed.
        access = members.isEmpty() ? Lobby.Access.PRIVATE : access;
        changedBy(member, null);
    }

    /** Spectators come and go without disturbing those who are ready. */
    private void changedBy(Member member, @Nullable Member newcomer) {
        version += member.seats.isEmpty() ? 0 : 1;
        listLinks();
        chooseOwner();
        publish(newcomer);
    }

    /** Forgets everyone, and tells nobody. */
    void clear() {
        members.clear();
        listLinks();
    }

    /** Throws {@link BadRulesException} if the rules have too few places for those who are here. */
    void rules(Rules next) {
        if (next.memberSeats() < takenSeats()) {
            throw new BadRulesException(
                    takenSeats() + " seats are taken, and those rules have only " + next.memberSeats() + ".");
        } else if (next.spectators().limit() < spectators()) {
            throw new BadRulesException("Those rules allow " + next.spectators().limit() + " spectators, and there are "
                    + spectators() + ". Seat or kick some first.");
        }
        rules = next;
        for (Member member : members) {
            Iterator<Integer> free = freeSeats().iterator();
            member.seats = member.seats.stream()
                    .map(seat -> seat < next.memberSeats() ? seat : free.next())
                    .toList();
        }
        changed();
    }

    /** See {@link Netplay#assign}. Throws {@link BadRulesException} if the member cannot have those seats. */
    void assign(Member member, List<Integer> seats) {
        BadRulesException.check(
                "The number of seats for " + member.name, seats.size(), 0, Math.max(1, member.seatNames.size()));
        seats.forEach(seat -> BadRulesException.check("A seat", seat, 0, rules.memberSeats() - 1));
        Iterator<Integer> vacated = member.seats.stream()
                .filter(seat -> !seats.contains(seat))
                .toList()
                .iterator();
        var newSeats = new HashMap<Member, List<Integer>>();
        for (Member other : members) {
            newSeats.put(
                    other,
                    other == member
                            ? seats
                            : other.seats.stream()
                                    .flatMap(seat -> !seats.contains(seat)
                                            ? Stream.of(seat)
                                            : vacated.hasNext() ? Stream.of(vacated.next()) : Stream.empty())
                                    .toList());
        }
        if (newSeats.values().stream().filter(List::isEmpty).count() > Math.max(spectators(), maxSpectators())) {
            throw new BadRulesException(
                    "That would make more than the " + maxSpectators() + " spectators that this room allows.");
        }
        checkSeatSetups(other ->
                (long) other.setup.size() * requireNonNull(newSeats.get(other)).size());
        for (Member other : members) {
            other.seats = requireNonNull(newSeats.get(other));
            // Only seats have setup bytes, which keeps their sum bounded.
            if (other.seats.isEmpty() && other.setup.size() > 0) {
                store(other, false, Bytes.EMPTY);
            }
        }
        changed();
    }

    /** The new version follows the bytes down each stream, so whoever is ready for it has them all. */
    void setup(Member from, boolean forMatch, Bytes bytes) {
        if (!forMatch) {
            checkSeatSetups(member -> (long) (member == from ? bytes : member.setup).size() * member.seats.size());
        }

        if ((forMatch || !from.seats.isEmpty()) && !bytes.equals(forMatch ? ownerSetup : from.setup)) {
            store(from, forMatch, bytes);
            changed();
        }
    }

    private void checkSeatSetups(ToLongFunction<Member> bytes) {
        if (members.stream().mapToLong(bytes).sum() > Limits.SEAT_SETUP_BYTES) {
            throw new BadRulesException("The seats' setup bytes would come to more than 16 MiB.");
        }
    }

    private void store(Member from, boolean forMatch, Bytes bytes) {
        if (forMatch) {
            ownerSetup = bytes;
        } else {
            from.setup = bytes;
        }
        members.forEach(
                to -> ChunkedTransfer.send(to.stream, TransferKind.SETUP, forMatch ? Chunk.OF_MATCH : from.id, bytes));
    }

    void ready(Member member, int forVersion, boolean ready) {
        if (forVersion == version && ready != (member.readyFor == version) && !member.seats.isEmpty()) {
            member.readyFor = ready ? version : -1;
            publishSoon();
        }
    }

    boolean allReady(int forVersion) {
        return forVersion == version && lobby().allReady();
    }

    Setup setup(long seed) {
        var players = new ArrayList<>(Collections.nCopies(rules.seats(), new Setup.Player("", Bytes.EMPTY)));
        members.forEach(member ->
                member.seats.forEach(seat -> players.set(seat, new Setup.Player(member.nameOn(seat), member.setup))));
        for (int bot = 0; bot < rules.views().bots(); bot++) {
            players.set(rules.memberSeats() + bot, new Setup.Player("Bot " + (bot + 1), Bytes.EMPTY));
        }
        return new Setup(rules, seed, ownerSetup, players);
    }

    /** Tells a member that has just entered of a running match's setup, and sends only the bytes that it has not been sent. */
    void describe(Setup running, Member newcomer) {
        var sent = new LinkedHashMap<Integer, Bytes>();
        sent.put(RunningMatch.NONE, Bytes.EMPTY);
        sent.put(Chunk.OF_MATCH, ownerSetup);
        members.forEach(member -> sent.put(member.id, member.setup));
        var setupKeys = new ArrayList<Integer>();
        setupKeys.add(keyOf(running.ownerBytes(), sent, newcomer));
        running.players().forEach(player -> setupKeys.add(keyOf(player.bytes(), sent, newcomer)));
        newcomer.send(new RunningMatch(
                shown(running.rules()),
                running.players().stream().map(Setup.Player::name).toList(),
                setupKeys));
    }

    /** The key under which {@code to} has been {@code sent} these bytes. It sends them if there is none. */
    private static int keyOf(Bytes bytes, Map<Integer, Bytes> sent, Member to) {
        for (Map.Entry<Integer, Bytes> known : sent.entrySet()) {
            if (known.getValue().equals(bytes)) {
                return known.getKey();
            }
        }
        int key = -sent.size();
        sent.put(key, bytes);
        ChunkedTransfer.send(to.stream, TransferKind.MATCH, -key, bytes);
        return key;
    }

    /** With views, whoever knew the seed could foresee the game. */
    private static Rules shown(Rules rules) {
        return rules.mode().hasViews() ? rules.withSeed(OptionalLong.empty()) : rules;
    }

    void refresh() {
        boolean changed = chooseOwner();
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            boolean wasOnline = member.online;
            changed |= member.refresh();
            if (member.online != wasOnline) {
                environment.onEvent(
                        member.online ? RoomEnvironment.Event.HEARD_AGAIN : RoomEnvironment.Event.WENT_SILENT,
                        member.id,
                        member.name);
            }
        }
        if (changed) {
            publish();
        }
    }

    /** Makes a new version, which clears every ready mark. */
    void changed() {
        version++;
        publish();
    }

    void publish() {
        publish(null);
    }

    private void publish(@Nullable Member newcomer) {
        unpublished = false;
        if (!members.isEmpty()) {
            broadcaster.tell(lobby(), newcomer);
        }
    }

    /** For a change that makes no new version. In a crowded room it waits for {@link #catchUp}, with others of its kind. */
    void publishSoon() {
        unpublished = true;
        if (!broadcaster.isCrowded()) {
            publish();
        }
    }

    /** Tells one member again what all were told last. */
    void remind(Member member) {
        member.send(new LobbyState(requireNonNullElseGet(told(), this::lobby)));
    }

    void catchUp() {
        if (unpublished) {
            publish();
        }
    }

    // A mark counts only once datagrams are known to pass, so a match never starts with a seat that cannot play.
    Lobby lobby() {
        var entries = members.stream()
                .map(member -> new Lobby.Member(
                        member.id,
                        member.name,
                        member.identity,
                        member.seats,
                        member.readyFor == version && member.link.hasPath(),
                        member.online,
                        member.pingMillis));
        return new Lobby(
                version,
                requireNonNull(acting).id,
                shown(rules),
                access,
                entries.toList(),
                setup(0).players().stream().map(Setup.Player::name).toList());
    }

    /** Writes all but the rules. */
    void pack(ByteWriter out, RandomGenerator random) {
        out.list(List.copyOf(closedSeats), (to, seat) -> to.varint(seat));
        out.choice(access).bytes(ownerSetup).varint(version).list(members, (to, member) -> member.pack(to, random));
    }

    void unpack(ByteReader in, ByteReader.Decoder<Member> member) throws MalformedException {
        closedSeats.addAll(in.list(Limits.SEATS, ByteReader::varint));
        access = in.choice(Lobby.Access.values());
        ownerSetup = in.bytes(Limits.SETUP_BYTES);
        version = in.varint();
        members.addAll(in.list(Limits.MEMBERS, member));
        listLinks();
        chooseOwner();
    }
}
