package dev.evenstep.protocol;

import static dev.evenstep.protocol.Codec.BOOL;
import static dev.evenstep.protocol.Codec.I64;
import static dev.evenstep.protocol.Codec.VARINT;
import static dev.evenstep.protocol.Codec.bytes;
import static dev.evenstep.protocol.Codec.choice;
import static dev.evenstep.protocol.Codec.text;

import dev.evenstep.Effect;
import dev.evenstep.GameInfo;
import dev.evenstep.InputFormat;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Rules.Pauses;
import dev.evenstep.Rules.Spectators;
import dev.evenstep.Setup;
import dev.evenstep.Variant;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** The encodings of the API's values, which control messages and replays share. */
public final class ValueCodec {
    // The flags of the rules, which say what follows them.
    private static final int HAS_SEED = 1;
    private static final int HAS_SPECTATOR_RULES = 2;
    private static final int HAS_PAUSE_RULES = 4;
    private static final int BOT_TAKEOVER = 8;

    private static final Codec<String> GAME_NAME = text(GameInfo.MAX_NAME);
    private static final Codec<List<Mode>> MODES = choice(Mode.values()).list(Mode.values().length);
    private static final Codec<InputFormat> INPUT_FORMAT = Codec.record(f -> new InputFormat(
            f.next(InputFormat::kind, choice(InputFormat.Kind.values())), f.next(InputFormat::bytes, VARINT)));
    private static final Codec<Variant> VARIANT = variant(MODES);

    public static final Codec<String> NAME = text(Limits.NAME_CHARACTERS);
    public static final Codec<List<String>> NAMES = NAME.list(Limits.SEATS);
    static final Codec<Integer> SEAT = Codec.varint(Limits.SEATS - 1);

    /** The seats of one member. */
    public static final Codec<List<Integer>> SEATS =
            new Codec<>(SEAT.list(Limits.LOCAL_SEATS).writer(), ValueCodec::seats);

    public static final Codec<RoomCode> CODE = GAME_NAME.map(RoomCode::new, RoomCode::text);
    private static final Codec<Duration> MILLIS = VARINT.map(Duration::ofMillis, time -> (int) time.toMillis());
    private static final Codec<Rules.Views> VIEWS =
            Codec.record(f -> new Rules.Views(f.next(Rules.Views::bots, VARINT), f.next(Rules.Views::budget, VARINT)));
    private static final Codec<Spectators> SPECTATORS =
            Codec.record(f -> new Spectators(f.next(Spectators::limit, VARINT), f.next(Spectators::delay, MILLIS)));
    private static final Codec<Pauses> PAUSES = Codec.record(f -> new Pauses(
            f.next(Pauses::who, choice(Pauses.Who.values())),
            f.next(Pauses::perPlayer, VARINT),
            f.next(Pauses::longest, MILLIS)));
    public static final Codec<Rules> RULES = Codec.record(ValueCodec::rules);
    public static final Codec<Effect> EFFECT = new Codec<>((out, effect) -> write(out, effect, 0), in -> effect(in, 0));

    /** It only reads: in replay format 1, effects have no payload. */
    public static final Codec<Effect> EFFECT_OF_REPLAY_FORMAT_1 =
            new Codec<>(EFFECT.writer(), in -> effectWithoutPayload(in, 0));

    public static final Codec<GameInfo> GAME = game(modes -> VARIANT);

    /** In replay format 1, variants list their modes only if the game has a mode with views. */
    public static final Codec<GameInfo> GAME_OF_REPLAY_FORMAT_1 =
            game(modes -> modes.stream().anyMatch(Mode::hasViews)
                    ? VARIANT
                    : variant(new Codec<>((out, none) -> {}, in -> List.of())));

    private static final Codec<Setup.Player> PLAYER = Codec.record(f ->
            new Setup.Player(f.next(Setup.Player::name, NAME), f.next(Setup.Player::bytes, bytes(Limits.SETUP_BYTES))));

    public static final Codec<Setup> SETUP = Codec.record(f -> new Setup(
            f.next(Setup::rules, RULES),
            f.next(Setup::seed, I64),
            f.next(Setup::ownerBytes, bytes(Limits.SETUP_BYTES)),
            f.next(Setup::players, PLAYER.list(Limits.SEATS))));

    static final Codec<Lobby.Member> MEMBER = Codec.record(f -> new Lobby.Member(
            f.next(Lobby.Member::id, VARINT),
            f.next(Lobby.Member::name, NAME),
            f.next(Lobby.Member::identity, text(Limits.IDENTITY_CHARACTERS)),
            f.next(Lobby.Member::seats, SEATS),
            f.next(Lobby.Member::ready, BOOL),
            f.next(Lobby.Member::online, BOOL),
            f.next(Lobby.Member::pingMillis, VARINT)));

    static final Codec<Lobby> LOBBY = Codec.record(f -> new Lobby(
            f.next(Lobby::version, VARINT),
            f.next(Lobby::owner, VARINT),
            f.next(Lobby::rules, RULES),
            f.next(Lobby::access, choice(Lobby.Access.values())),
            f.next(Lobby::members, MEMBER.list(Limits.MEMBERS)),
            f.next(Lobby::players, NAMES)));

    static final Codec<Listing> LISTING = Codec.record(f -> new Listing(
            f.next(Listing::code, CODE),
            f.next(Listing::game, GAME_NAME),
            f.next(Listing::variant, GAME_NAME),
            f.next(Listing::owner, NAME),
            f.next(Listing::players, VARINT),
            f.next(Listing::seats, VARINT),
            f.next(Listing::spectators, VARINT),
            f.next(Listing::playing, BOOL)));

    private ValueCodec() {}

    private static Codec<Variant> variant(Codec<List<Mode>> modes) {
        return Codec.record(f -> new Variant(
                f.next(Variant::name, GAME_NAME),
                f.next(Variant::minSeats, VARINT),
                f.next(Variant::maxSeats, VARINT),
                f.next(Variant::modes, modes)));
    }

    private static Codec<GameInfo> game(Function<List<Mode>, Codec<Variant>> variantFor) {
        return Codec.record(f -> {
            String name = f.next(GameInfo::name, GAME_NAME);
            int version = f.next(GameInfo::version, VARINT);
            String fingerprint = f.next(GameInfo::fingerprint, text(GameInfo.MAX_FINGERPRINT));
            int tickRate = f.next(GameInfo::tickRate, VARINT);
            InputFormat input = f.next(GameInfo::input, INPUT_FORMAT);
            List<Mode> modes = f.next(GameInfo::modes, MODES);
            List<Variant> variants =
                    f.next(GameInfo::variants, variantFor.apply(modes).list(GameInfo.MAX_VARIANTS));
            return new GameInfo(
                    name, version, fingerprint, tickRate, input, modes, variants, f.next(GameInfo::sharesState, BOOL));
        });
    }

    private static Rules rules(Codec.Fields<Rules> f) throws MalformedException {
        String variant = f.next(Rules::variant, GAME_NAME);
        int seats = f.next(Rules::seats, VARINT);
        Mode mode = f.next(Rules::mode, choice(Mode.values()));
        Late late = f.next(Rules::late, choice(Late.values()));
        int window = f.next(Rules::window, VARINT);
        int tickLimit = f.next(Rules::tickLimit, VARINT);
        int flags = f.next(
                ValueCodec::flags, Codec.varint(HAS_SEED | HAS_SPECTATOR_RULES | HAS_PAUSE_RULES | BOT_TAKEOVER));
        var seed = (flags & HAS_SEED) == 0
                ? OptionalLong.empty()
                : OptionalLong.of(f.next(written -> written.seed().getAsLong(), I64));
        int hashInterval = f.next(Rules::hashInterval, VARINT);
        Duration countdown = f.next(Rules::countdown, MILLIS);
        Rules.Views views = mode.hasViews() ? f.next(Rules::views, VIEWS) : Rules.Views.NONE;
        Rules rules = new Rules(variant, seats, mode, late, window, tickLimit, seed, hashInterval, countdown, views)
                .withSpectators(
                        (flags & HAS_SPECTATOR_RULES) == 0 ? Spectators.DEFAULT : f.next(Rules::spectators, SPECTATORS))
                .withPauses((flags & HAS_PAUSE_RULES) == 0 ? Pauses.DEFAULT : f.next(Rules::pauses, PAUSES))
                .withBotTakeover((flags & BOT_TAKEOVER) != 0);
        // The takeover has a default of its own for that.
        return rules.late() == late ? rules : rules.withLate(late);
    }

    private static int flags(Rules rules) {
        return (rules.seed().isPresent() ? HAS_SEED : 0)
                | (rules.spectators().equals(Spectators.DEFAULT) ? 0 : HAS_SPECTATOR_RULES)
                | (rules.pauses().equals(Pauses.DEFAULT) ? 0 : HAS_PAUSE_RULES)
                | (rules.botTakeover() ? BOT_TAKEOVER : 0);
    }

    private static List<Integer> seats(ByteReader in) throws MalformedException {
        List<Integer> seats = in.list(Limits.LOCAL_SEATS, SEAT.reader());
        if (Set.copyOf(seats).size() < seats.size()) {
            throw new MalformedException("a seat that is named twice");
        }
        return seats;
    }

    /** Writes an effect of a tick near {@code tick}. */
    public static void write(ByteWriter out, Effect effect, int tick) {
        out.near(tick, effect.tick()).signed(effect.kind());
        out.signed(effect.seat()).signed(effect.value()).bytes(effect.payload());
    }

    public static Effect effect(ByteReader in, int tick) throws MalformedException {
        Effect key = effectWithoutPayload(in, tick);
        return new Effect(key.tick(), key.kind(), key.seat(), key.value(), in.bytes(Limits.PAYLOAD_BYTES));
    }

    private static Effect effectWithoutPayload(ByteReader in, int tick) throws MalformedException {
        return new Effect(in.near(tick, Rules.NO_LIMIT), (int) in.signed(), (int) in.signed(), in.signed());
    }
}
