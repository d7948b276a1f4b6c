package dev.evenstep.wire;

import dev.evenstep.Bytes;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Text;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.LobbyState;
import dev.evenstep.wire.Message.Playing;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Message.Welcome;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Encodes and decodes control messages: a type byte, then the fields in order. The start of a first message and all of
 * {@code Refused} stay the same in every version, so that any two versions can tell each other that they differ.
 */
public final class Messages {
    public static final int KEY_BYTES = 16;

    private static final int MAX_SENTENCE = 300;

    private Messages() {}

    public static byte[] encode(Message message) {
        var out = new Writer();
        if (message instanceof Hello m) {
            out.u8(1).varint(Message.VERSION).text(m.code().text());
            Values.write(out, m.game());
            out.text(m.name()).list(m.seats(), Writer::text).varint(m.delay().orElse(-1) + 1L);
        } else if (message instanceof ForeignHello m) {
            out.u8(1).varint(m.version());
        } else if (message instanceof Refused m) {
            out.u8(2).choice(m.refusal().reason()).text(Text.clean(m.refusal().message(), MAX_SENTENCE));
        } else if (message instanceof Welcome m) {
            out.u8(3).varint(m.member()).i32(m.link()).bytes(m.upKey()).bytes(m.downKey());
        } else if (message instanceof LobbyState m) {
            Values.write(out.u8(4), m.lobby());
        } else if (message instanceof Ready m) {
            out.u8(5).varint(m.version()).bool(m.ready());
        } else if (message instanceof Start m) {
            out.u8(6).varint(m.version());
        } else if (message instanceof ChangeRules m) {
            Values.write(out.u8(7), m.rules());
        } else if (message instanceof Kick m) {
            out.u8(8).varint(m.member());
        } else if (message instanceof Chunk m) {
            out.u8(9).varint(m.slot()).varint(m.total()).bytes(m.bytes());
        } else if (message instanceof Begin m) {
            out.u8(10).varint(m.match()).i64(m.seed()).varint(m.originMicros()).varint(m.delay());
        } else if (message instanceof Hash m) {
            out.u8(11)
                    .varint(m.match())
                    .varint(m.tick())
                    .i64(m.hash())
                    .bool(m.last().isPresent());
            m.last().ifPresent(out::choice);
        } else if (message instanceof Ended m) {
            out.u8(12).varint(m.match()).choice(m.reason()).text(Text.clean(m.message(), MAX_SENTENCE));
        } else if (message instanceof Leave) {
            out.u8(13);
        } else if (message instanceof Ask m) {
            out.u8(14).varint(Message.VERSION).text(m.code().text());
        } else if (message instanceof Playing m) {
            Values.write(out.u8(15), m.game());
        }
        return out.toArray();
    }

    public static Message decode(byte[] bytes) throws Malformed {
        if (bytes.length > Limits.MESSAGE_BYTES) {
            throw new Malformed("a message over 64 KiB");
        }
        return Reader.whole(bytes, Messages::read);
    }

    private static Message read(Reader in) throws Malformed {
        return switch (in.u8()) {
            case 1 -> versioned(in, Messages::hello);
            case 2 -> new Refused(new Refusal(in.choice(Refusal.Reason.values()), in.text(MAX_SENTENCE)));
            case 3 -> new Welcome(in.varint(), in.i32(), key(in), key(in));
            case 4 -> new LobbyState(Values.lobby(in));
            case 5 -> new Ready(in.varint(), in.bool());
            case 6 -> new Start(in.varint());
            case 7 -> new ChangeRules(Values.rules(in));
            case 8 -> new Kick(in.varint());
            case 9 -> new Chunk(in.varint(), in.varint(Limits.SETUP_BYTES), in.bytes(Chunks.BYTES));
            case 10 -> new Begin(in.varint(), in.i64(), in.varlong(Nanos.MAX_MICROS), in.varint());
            case 11 ->
                new Hash(in.varint(), in.varint(), in.i64(), in.bool() ? Optional.of(reason(in)) : Optional.empty());
            case 12 -> new Ended(in.varint(), reason(in), in.text(MAX_SENTENCE));
            case 13 -> new Leave();
            case 14 -> versioned(in, i -> new Ask(code(i)));
            case 15 -> new Playing(Values.game(in));
            default -> throw new Malformed("an unknown type of message");
        };
    }

    private static Message versioned(Reader in, Reader.Decoder<Message> rest) throws Malformed {
        int version = in.varint();
        if (version != Message.VERSION) {
            in.raw(new byte[in.remaining()], in.remaining());
            return new ForeignHello(version);
        }
        return rest.read(in);
    }

    private static RoomCode code(Reader in) throws Malformed {
        return new RoomCode(in.text(GameInfo.MAX_NAME));
    }

    private static Message hello(Reader in) throws Malformed {
        RoomCode code = code(in);
        GameInfo game = Values.game(in);
        String name = in.text(Limits.NAME_CHARACTERS);
        List<String> seats = Values.names(in);
        Limits.check("Seats", seats.size(), 1, Limits.SEATS);
        int delay = in.varint(game.maxLead() + 1) - 1;
        return new Hello(code, game, name, seats, delay < 0 ? OptionalInt.empty() : OptionalInt.of(delay));
    }

    private static Ending.Reason reason(Reader in) throws Malformed {
        return in.choice(Ending.Reason.values());
    }

    private static Bytes key(Reader in) throws Malformed {
        Bytes key = in.bytes(KEY_BYTES);
        Limits.check("A key's size", key.size(), KEY_BYTES, KEY_BYTES);
        return key;
    }
}
