package dev.evenstep.protocol;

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
import dev.evenstep.Setup;
import dev.evenstep.Variant;
import dev.evenstep.protocol.Message.LobbyEdit;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** The encodings of the API's values, which control messages and replays share. */
public final class ValueCodec {
    // The flags of the rules, which say what follows them.
    private static final int HAS_SEED = 1;
    private static final int HAS_SPECTATOR_RULES = 2;

    private ValueCodec() {}

    public static void write(ByteWriter out, GameInfo game) {
        out.text(game.name()).varint(game.version()).text(game.fingerprint()).varint(game.tickRate());
        out.choice(game.input().kind()).varint(game.input().bytes());
        out.list(game.modes(), ByteWriter::choice);
        out.list(game.variants(), (o, variant) -> {
            o.text(variant.name()).varint(variant.minSeats()).varint(variant.maxSeats());
            o.list(variant.modes(), ByteWriter::choice);
        });
        out.bool(game.sharesState());
    }

    public static GameInfo game(ByteReader in) throws MalformedException {
        return game(in, false);
    }

    /** In replay format 1, variants list their modes only if the game has a mode with views. */
    public static GameInfo game(ByteReader in, boolean replayFormat1) throws MalformedException {
        String name = in.text(GameInfo.MAX_NAME);
        int version = in.varint();
        String fingerprint = in.text(GameInfo.MAX_FINGERPRINT);
        int tickRate = in.varint();
        var input = new InputFormat(in.choice(InputFormat.Kind.values()), in.varint());
        List<Mode> modes = modes(in);
        boolean variantsHaveModes = !replayFormat1 || modes.stream().anyMatch(Mode::hasViews);
        List<Variant> variants = in.list(
                GameInfo.MAX_VARIANTS,
                i -> new Variant(
                        i.text(GameInfo.MAX_NAME), i.varint(), i.varint(), variantsHaveModes ? modes(i) : List.of()));
        return new GameInfo(name, version, fingerprint, tickRate, input, modes, variants, in.bool());
    }

    private static List<Mode> modes(ByteReader in) throws MalformedException {
        return in.list(Mode.values().length, i -> i.choice(Mode.values()));
    }

    public static void write(ByteWriter out, Rules rules) {
        out.text(rules.variant()).varint(rules.seats()).choice(rules.mode()).choice(rules.late());
        boolean hasSpectatorRules = !rules.spectators().equals(Rules.Spectators.DEFAULT);
        out.varint(rules.window()).varint(rules.tickLimit());
        out.u8((rules.seed().isPresent() ? HAS_SEED : 0) | (hasSpectatorRules ? HAS_SPECTATOR_RULES : 0));
        rules.seed().ifPresent(out::i64);
        out.varint(rules.hashInterval()).varint(rules.countdown().toMillis());
        if (rules.mode().hasViews()) {
            out.varint(rules.views().bots()).varint(rules.views().budget());
        }
        if (hasSpectatorRules) {
            out.varint(rules.spectators().limit())
                    .varint(rules.spectators().delay().toMillis());
        }
    }

    public static Rules rules(ByteReader in) throws MalformedException {
        String variant = in.text(GameInfo.MAX_NAME);
        int seats = in.varint();
        Mode mode = in.choice(Mode.values());
        Late late = in.choice(Late.values());
        int window = in.varint();
        int tickLimit = in.varint();
        int flags = in.varint(HAS_SEED | HAS_SPECTATOR_RULES);
        return new Rules(
                variant,
                seats,
                mode,
                late,
                window,
                tickLimit,
                (flags & HAS_SEED) != 0 ? OptionalLong.of(in.i64()) : OptionalLong.empty(),
                in.varint(),
                Duration.ofMillis(in.varint()),
                mode.hasViews() ? new Rules.Views(in.varint(), in.varint()) : Rules.Views.NONE,
                (flags & HAS_SPECTATOR_RULES) != 0
                        ? new Rules.Spectators(in.varint(), Duration.ofMillis(in.varint()))
                        : Rules.Spectators.DEFAULT);
    }

    static void write(ByteWriter out, Lobby lobby) {
        out.varint(lobby.version()).varint(lobby.owner());
        write(out, lobby.rules());
        out.choice(lobby.access());
        out.list(lobby.members(), ValueCodec::write);
        out.list(lobby.players(), ByteWriter::text);
    }

    static Lobby lobby(ByteReader in) throws MalformedException {
        return new Lobby(
                in.varint(),
                in.varint(),
                rules(in),
                in.choice(Lobby.Access.values()),
                in.list(Limits.MEMBERS, ValueCodec::member),
                names(in, Limits.SEATS));
    }

    public static void write(ByteWriter out, Setup setup) {
        write(out, setup.rules());
        out.i64(setup.seed()).bytes(setup.ownerBytes());
        out.list(setup.players(), (o, player) -> o.text(player.name()).bytes(player.bytes()));
    }

    public static Setup setup(ByteReader in) throws MalformedException {
        return new Setup(
                rules(in),
                in.i64(),
                in.bytes(Limits.SETUP_BYTES),
                in.list(
                        Limits.SEATS,
                        i -> new Setup.Player(i.text(Limits.NAME_CHARACTERS), i.bytes(Limits.SETUP_BYTES))));
    }

    static void write(ByteWriter out, Listing room) {
        out.text(room.code().text()).text(room.game()).text(room.variant()).text(room.owner());
        out.varint(room.players())
                .varint(room.seats())
                .varint(room.spectators())
                .bool(room.playing());
    }

    static Listing listing(ByteReader in) throws MalformedException {
        return new Listing(
                new RoomCode(in.text(GameInfo.MAX_NAME)),
                in.text(GameInfo.MAX_NAME),
                in.text(GameInfo.MAX_NAME),
                in.text(Limits.NAME_CHARACTERS),
                in.varint(),
                in.varint(),
                in.varint(),
                in.bool());
    }

    static void number(ByteWriter out, int number) {
        out.varint(number);
    }

    static List<Integer> seats(ByteReader in) throws MalformedException {
        List<Integer> seats = in.list(Limits.LOG_SEATS, i -> i.varint(Limits.SEATS - 1));
        if (Set.copyOf(seats).size() < seats.size()) {
            throw new MalformedException("a seat that is named twice");
        }
        return seats;
    }

    static List<String> names(ByteReader in, int most) throws MalformedException {
        return in.list(most, i -> i.text(Limits.NAME_CHARACTERS));
    }

    private static Lobby.Member member(ByteReader in) throws MalformedException {
        return new Lobby.Member(
                in.varint(),
                in.text(Limits.NAME_CHARACTERS),
                in.text(Limits.IDENTITY_CHARACTERS),
                seats(in),
                in.bool(),
                in.bool(),
                in.varint());
    }

    /** Writes an effect of a tick near {@code tick}. */
    public static void write(ByteWriter out, Effect effect, int tick) {
        out.near(tick, effect.tick())
                .signed(effect.kind())
                .signed(effect.seat())
                .signed(effect.value());
    }

    public static Effect effect(ByteReader in, int tick) throws MalformedException {
        return new Effect(in.near(tick, Rules.NO_LIMIT), (int) in.signed(), (int) in.signed(), in.signed());
    }

    static void write(ByteWriter out, LobbyEdit edit) {
        out.varint(edit.version())
                .varint(edit.owner())
                .list(edit.changed(), ValueCodec::write)
                .list(edit.gone(), ValueCodec::number);
        out.list(edit.seats(), ValueCodec::number).list(edit.names(), ByteWriter::text);
    }

    static LobbyEdit edit(ByteReader in) throws MalformedException {
        return new LobbyEdit(
                in.varint(),
                in.varint(),
                in.list(Limits.MEMBERS, ValueCodec::member),
                in.list(Limits.MEMBERS, ByteReader::varint),
                in.list(Limits.SEATS, i -> i.varint(Limits.SEATS - 1)),
                names(in, Limits.SEATS));
    }

    private static void write(ByteWriter out, Lobby.Member member) {
        out.varint(member.id()).text(member.name()).text(member.identity()).list(member.seats(), ValueCodec::number);
        out.bool(member.ready()).bool(member.online()).varint(member.pingMillis());
    }
}
