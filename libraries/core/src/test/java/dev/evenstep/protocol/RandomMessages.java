package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.InputFormat;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Variant;
import dev.evenstep.time.FrameTimeEstimator;
import dev.evenstep.time.Nanos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes valid messages from a seed. Every field varies, and a number is often at one end of its range. */
final class RandomMessages {
    private static final int[] LETTERS = "aZ9-ëж語🙂".codePoints().toArray();

    private final Random random;

    RandomMessages(long seed) {
        random = new Random(seed);
    }

    List<Message> oneOfEachKind() {
        GameInfo game = game();
        Rules rules = rules();
        int edits = between(0, 5);
        int localSeats = between(0, Limits.LOCAL_SEATS);
        return List.of(
                new Message.Hello(
                        code(),
                        game,
                        name(),
                        list(0, Limits.LOCAL_SEATS, this::name),
                        optional(game.maxLead()),
                        key(),
                        credentials(),
                        flag()),
                new Message.ForeignHello(between(Message.VERSION + 1, Integer.MAX_VALUE)),
                new Message.Ask(code(), key(), credentials()),
                new Message.Playing(game()),
                new Message.Create(game(), rules(), credential(), credential(), flag()),
                new Message.Created(code(), text(64)),
                new Message.InviteSecret(text(64)),
                new Message.Browse(flag() ? Optional.of(game()) : Optional.empty(), credential()),
                new Message.Listings(list(0, Listing.MOST, this::listing)),
                new Message.Resume(
                        code(), key(), random.nextInt(), random.nextLong() >>> 1, random.nextLong() >>> 1, number()),
                new Message.Ack(random.nextLong() >>> 1),
                new Message.Refused(new Refusal(oneOf(Refusal.Reason.values()), text(300))),
                new Message.Welcome(number(), random.nextInt(), key(), key()),
                new Message.LobbyState(lobby()),
                new Message.LobbyEdit(
                        number(),
                        number(),
                        list(0, 5, () -> member(seats(Limits.SEATS))),
                        list(0, Limits.MEMBERS, this::number),
                        list(edits, edits, () -> between(0, Limits.SEATS - 1)),
                        list(edits, edits, this::name)),
                new Message.Ready(number(), flag()),
                new Message.Start(number()),
                new Message.ChangeRules(rules()),
                new Message.ChangeAccess(oneOf(Lobby.Access.values())),
                new Message.Kick(number()),
                new Message.Assign(number(), seats(Limits.SEATS)),
                chunk(),
                new Message.RunningMatch(
                        rules,
                        list(rules.seats(), rules.seats(), this::name),
                        list(rules.seats() + 1, rules.seats() + 1, random::nextInt)),
                new Message.Begin(number(), random.nextLong(), random.nextLong(Nanos.MAX_MICROS + 1), number()),
                new Message.Hash(
                        number(),
                        tick(),
                        random.nextLong(),
                        flag() ? Optional.of(oneOf(Ending.Reason.values())) : Optional.empty()),
                new Message.Delay(optional(Integer.MAX_VALUE - 1)),
                new Message.Rows(bytes(between(0, 2000))),
                new Message.SnapshotRequest(tick(), flag()),
                new Message.Digest(tick(), bytes(between(0, 32))),
                new Message.LoadSnapshot(number(), tick(), bytes(between(0, 32))),
                new Message.DesyncNotice(new Desync(tick(), tick(), optional(Integer.MAX_VALUE - 1))),
                new Message.Note(number(), bytes(between(0, Limits.NOTE_BYTES))),
                new Message.Ended(new Ending(oneOf(Ending.Reason.values()), tick(), optionalLong(), text(300))),
                new Message.AuthorityClaim(number(), number(), flag()),
                new Message.GrantLease(number(), random.nextLong()),
                new Message.RateLimits(number(), number()),
                new Message.Loaded(),
                new Message.PauseRequest(flag()),
                new Message.StillLoading(list(0, Limits.MEMBERS, this::number)),
                new Message.Paused(tick(), number(), number()),
                new Message.ClockStarted(number()),
                new Message.SlowFrames(between(0, FrameTimeEstimator.MAX_EXCESS_MILLIS)),
                new Message.CommandResult(optional(Rules.NO_LIMIT)),
                new Message.InputEnded(
                        number(),
                        list(localSeats, localSeats, this::number),
                        list(localSeats, localSeats, this::number)),
                new Message.ActionsDropped(
                        between(0, Limits.SEATS - 1), tick(), bytes(between(0, InputFormat.MAX_BYTES))),
                new Message.BotSeats(number(), seats(Limits.LOG_SEATS), tick(), number()),
                new Message.BotInput(number(), tick(), bytes(between(0, 2000))),
                new Message.ResultClaim(number(), tick(), bytes(between(0, Limits.RESULT_BYTES))),
                new Message.RecoveryPlan(number(), flag(), text(600)),
                new Message.Recovered(number()),
                new Message.ContinueMatch(number(), number(), number()),
                new Message.SuccessorWanted(),
                new Message.SuccessorOffer(between(0, 65535), text(64), text(64)),
                new Message.OpenBackup(credential(), key()),
                new Message.Preconnect(text(600)),
                new Message.Leave(),
                new Message.Redirect(text(600)),
                new Message.Tunnelled(bytes(between(0, Limits.DATAGRAM_BYTES))),
                new Message.PeerOffer(list(0, UdpEndpoint.MAX_OFFERED, this::endpoint)),
                new Message.PeerIntroduction(
                        number(), random.nextInt(), key(), key(), list(0, UdpEndpoint.MAX_OFFERED + 1, this::endpoint)),
                new Message.PeerRoundTrip(number(), optional(Short.MAX_VALUE)));
    }

    private GameInfo game() {
        List<Mode> modes = some(List.of(Mode.values()), 1, Mode.values().length);
        List<Variant> variants = IntStream.range(0, between(1, GameInfo.MAX_VARIANTS))
                .mapToObj(index -> variant("rule-" + index, modes))
                .toList();
        var input = new InputFormat(oneOf(InputFormat.Kind.values()), between(1, InputFormat.MAX_BYTES));
        return new GameInfo(
                slug(),
                number(),
                "#".repeat(between(0, GameInfo.MAX_FINGERPRINT)),
                between(10, 480),
                input,
                modes,
                variants,
                flag());
    }

    private Variant variant(String name, List<Mode> gameModes) {
        List<Mode> modes = some(gameModes, 0, gameModes.size());
        boolean hasViews = (modes.isEmpty() ? gameModes : modes).stream().anyMatch(Mode::hasViews);
        int maxSeats = between(1, hasViews ? Limits.SEATS : Limits.LOG_SEATS);
        return new Variant(name, between(1, maxSeats), maxSeats, modes);
    }

    private Rules rules() {
        Mode mode = oneOf(Mode.values());
        int seats = between(1, Limits.SEATS);
        return new Rules(
                        slug(),
                        seats,
                        mode,
                        mode.hasViews() ? Late.FILL : oneOf(Late.values()),
                        mode == Mode.ROLLBACK ? between(1, 240) : 0,
                        between(1, Rules.NO_LIMIT),
                        optionalLong(),
                        between(1, 3600),
                        Duration.ofMillis(between(0, 60_000)),
                        mode.hasViews()
                                ? new Rules.Views(between(0, seats), between(4000, Limits.VIEW_BUDGET))
                                : Rules.Views.NONE)
                .withSpectators(new Rules.Spectators(
                        between(0, Limits.SPECTATORS),
                        Duration.ofMillis(between(0, 1000 * Limits.SPECTATOR_DELAY_SECONDS))))
                .withPauses(new Rules.Pauses(
                        oneOf(Rules.Pauses.Who.values()),
                        between(1, 1000),
                        Duration.ofMillis(between(1000, 86_400_000))))
                .withBotTakeover(flag());
    }

    private Lobby lobby() {
        Rules rules = rules();
        var members = new ArrayList<>(list(0, 3, () -> member(List.of())));
        seats(rules.memberSeats()).forEach(seat -> members.add(member(List.of(seat))));
        return new Lobby(
                number(),
                number(),
                rules,
                oneOf(Lobby.Access.values()),
                members,
                list(rules.seats(), rules.seats(), this::name));
    }

    private Lobby.Member member(List<Integer> seats) {
        return new Lobby.Member(
                random.nextInt(Integer.MAX_VALUE),
                name(),
                text(Limits.IDENTITY_CHARACTERS),
                seats,
                flag(),
                flag(),
                number());
    }

    private Listing listing() {
        return new Listing(code(), slug(), slug(), name(), number(), number(), number(), flag());
    }

    private Message chunk() {
        Message.TransferKind transferKind = oneOf(Message.TransferKind.values());
        int total = between(0, transferKind.maxBytes);
        int offset = between(0, total);
        return new Message.Chunk(
                transferKind,
                number(),
                total,
                offset,
                bytes(between(0, Math.min(ChunkedTransfer.BYTES, total - offset))));
    }

    private Credentials credentials() {
        return new Credentials(text(64), credential(), list(0, Credentials.MAX_INSTALLATION_IDS, this::key));
    }

    private UdpEndpoint endpoint() {
        return new UdpEndpoint(bytes(flag() ? 4 : 16), between(1, 65535));
    }

    private List<Integer> seats(int count) {
        return some(IntStream.range(0, count).boxed().toList(), 0, Math.min(count, Limits.LOCAL_SEATS));
    }

    private RoomCode code() {
        return RoomCode.random(random::nextLong);
    }

    private String slug() {
        return "g".repeat(between(1, GameInfo.MAX_NAME));
    }

    private String name() {
        return text(Limits.NAME_CHARACTERS);
    }

    private String credential() {
        return text(Limits.CREDENTIAL_CHARACTERS);
    }

    private String text(int maxCharacters) {
        int[] letters = random.ints(between(0, maxCharacters), 0, LETTERS.length)
                .map(index -> LETTERS[index])
                .toArray();
        return new String(letters, 0, letters.length);
    }

    private Bytes key() {
        return bytes(MessageCodec.KEY_BYTES);
    }

    private Bytes bytes(int size) {
        var bytes = new byte[size];
        random.nextBytes(bytes);
        return Bytes.of(bytes);
    }

    private OptionalInt optional(int max) {
        return flag() ? OptionalInt.of(between(0, max)) : OptionalInt.empty();
    }

    private OptionalLong optionalLong() {
        return flag() ? OptionalLong.of(random.nextLong()) : OptionalLong.empty();
    }

    private int tick() {
        return between(0, Rules.NO_LIMIT);
    }

    private int number() {
        return between(0, Integer.MAX_VALUE);
    }

    private boolean flag() {
        return random.nextBoolean();
    }

    private int between(int min, int max) {
        return switch (random.nextInt(5)) {
            case 0 -> min;
            case 1 -> max;
            default -> (int) random.nextLong(min, max + 1L);
        };
    }

    private <T> T oneOf(T[] values) {
        return values[random.nextInt(values.length)];
    }

    private <T> List<T> some(List<T> values, int min, int max) {
        var shuffled = new ArrayList<>(values);
        Collections.shuffle(shuffled, random);
        return List.copyOf(shuffled.subList(0, between(min, max)));
    }

    private <T> List<T> list(int min, int max, Supplier<T> element) {
        return Stream.generate(element).limit(between(min, max)).toList();
    }
}
