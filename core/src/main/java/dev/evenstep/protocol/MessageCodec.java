package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.GrantLease;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.InviteSecret;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.LobbyEdit;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Rows;
import dev.evenstep.protocol.Message.RunningMatch;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.time.Nanos;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.BiConsumer;

/**
 * Encodes and decodes control messages: a type byte, then the fields in order. The start of a first message and all of
 * {@code Refused} stay the same in every version, so that any two versions can tell each other that they differ.
 */
public final class MessageCodec {
    /** The size of a key and of a token. */
    public static final int KEY_BYTES = 16;

    private static final int MAX_SENTENCE = 300;
    private static final int SHA_BYTES = 32;
    private static final int MAX_ADDRESS = 600;
    private static final int MAX_SECRET = 64;

    private record Form<M extends Message>(
            int type, Class<M> kind, BiConsumer<ByteWriter, M> writer, ByteReader.Decoder<Message> reader) {
        void write(ByteWriter out, Message message) {
            writer.accept(out.u8(type), kind.cast(message));
        }
    }

    private static final List<Form<?>> FORMS = List.of(
            new Form<>(1, Hello.class, MessageCodec::write, in -> versioned(in, MessageCodec::hello)),
            new Form<>(
                    1,
                    ForeignHello.class,
                    (out, m) -> out.varint(m.version()),
                    in -> versioned(in, MessageCodec::hello)),
            new Form<>(
                    2,
                    Refused.class,
                    (out, m) -> sentence(
                            out.choice(m.refusal().reason()), m.refusal().message()),
                    in -> new Refused(new Refusal(in.choice(Refusal.Reason.values()), in.text(MAX_SENTENCE)))),
            new Form<>(
                    3,
                    Welcome.class,
                    (out, m) -> out.varint(m.member())
                            .i32(m.link())
                            .bytes(m.upKey())
                            .bytes(m.downKey()),
                    in -> new Welcome(in.varint(), in.i32(), key(in), key(in))),
            new Form<>(
                    4,
                    LobbyState.class,
                    (out, m) -> ValueCodec.write(out, m.lobby()),
                    in -> new LobbyState(ValueCodec.lobby(in))),
            new Form<>(
                    5,
                    Ready.class,
                    (out, m) -> out.varint(m.version()).bool(m.ready()),
                    in -> new Ready(in.varint(), in.bool())),
            new Form<>(6, Start.class, (out, m) -> out.varint(m.version()), in -> new Start(in.varint())),
            new Form<>(
                    7,
                    ChangeRules.class,
                    (out, m) -> ValueCodec.write(out, m.rules()),
                    in -> new ChangeRules(ValueCodec.rules(in))),
            new Form<>(8, Kick.class, (out, m) -> out.varint(m.member()), in -> new Kick(in.varint())),
            new Form<>(
                    9,
                    Chunk.class,
                    (out, m) -> out.choice(m.transferKind())
                            .varint(m.key())
                            .varint(m.total())
                            .varint(m.offset())
                            .bytes(m.bytes()),
                    MessageCodec::chunk),
            new Form<>(
                    10,
                    Begin.class,
                    (out, m) -> out.varint(m.run())
                            .i64(m.seed())
                            .varint(m.originMicros())
                            .varint(m.delay()),
                    in -> new Begin(in.varint(), in.i64(), in.varlong(Nanos.MAX_MICROS), in.varint())),
            new Form<>(
                    11,
                    Hash.class,
                    (out, m) -> {
                        out.varint(m.run())
                                .varint(m.tick())
                                .i64(m.hash())
                                .bool(m.last().isPresent());
                        m.last().ifPresent(out::choice);
                    },
                    in -> new Hash(
                            in.varint(), tick(in), in.i64(), in.bool() ? Optional.of(reason(in)) : Optional.empty())),
            new Form<>(
                    12,
                    Ended.class,
                    (out, m) -> {
                        sentence(out.choice(m.reason()), m.message())
                                .varint(m.tick())
                                .bool(m.hash().isPresent());
                        m.hash().ifPresent(out::i64);
                    },
                    in -> new Ended(
                            reason(in),
                            in.text(MAX_SENTENCE),
                            tick(in),
                            in.bool() ? OptionalLong.of(in.i64()) : OptionalLong.empty())),
            new Form<>(13, Leave.class, (out, m) -> {}, in -> new Leave()),
            new Form<>(
                    14,
                    Ask.class,
                    (out, m) -> write(
                            out.varint(Message.VERSION).text(m.code().text()).bytes(m.token()), m.credentials()),
                    in -> versioned(in, i -> new Ask(code(i), key(i), credentials(i)))),
            new Form<>(
                    15,
                    Playing.class,
                    (out, m) -> ValueCodec.write(out, m.game()),
                    in -> new Playing(ValueCodec.game(in))),
            new Form<>(
                    16,
                    Resume.class,
                    (out, m) -> out.varint(Message.VERSION)
                            .text(m.code().text())
                            .bytes(m.token())
                            .i32(m.link())
                            .varint(m.received()),
                    in -> versioned(in, i -> new Resume(code(i), key(i), i.i32(), i.varlong(Long.MAX_VALUE)))),
            new Form<>(17, Ack.class, (out, m) -> out.varint(m.received()), in -> new Ack(in.varlong(Long.MAX_VALUE))),
            new Form<>(
                    18,
                    Assign.class,
                    (out, m) -> out.varint(m.member()).list(m.seats(), ValueCodec::number),
                    in -> new Assign(in.varint(), ValueCodec.seats(in))),
            new Form<>(
                    19,
                    Delay.class,
                    (out, m) -> optional(out, m.ticks()),
                    in -> new Delay(optional(in, Integer.MAX_VALUE - 1))),
            new Form<>(
                    20, Rows.class, (out, m) -> out.bytes(m.packed()), in -> new Rows(in.bytes(Limits.MESSAGE_BYTES))),
            new Form<>(
                    21,
                    SnapshotRequest.class,
                    (out, m) -> out.varint(m.tick()).bool(m.whole()),
                    in -> new SnapshotRequest(tick(in), in.bool())),
            new Form<>(
                    22,
                    Digest.class,
                    (out, m) -> out.varint(m.tick()).bytes(m.sha()),
                    in -> new Digest(tick(in), in.bytes(SHA_BYTES))),
            new Form<>(
                    23,
                    LoadSnapshot.class,
                    (out, m) -> out.varint(m.run()).varint(m.tick()).bytes(m.sha()),
                    in -> new LoadSnapshot(in.varint(), tick(in), in.bytes(SHA_BYTES))),
            new Form<>(
                    24,
                    DesyncNotice.class,
                    (out, m) -> optional(
                            out.varint(m.desync().agreedTick())
                                    .varint(m.desync().tick()),
                            m.desync().blamed()),
                    in -> new DesyncNotice(new Desync(tick(in), tick(in), optional(in, Integer.MAX_VALUE - 1)))),
            new Form<>(25, Note.class, (out, m) -> out.varint(m.member()).bytes(m.bytes()), MessageCodec::note),
            new Form<>(
                    26,
                    Create.class,
                    (out, m) -> {
                        ValueCodec.write(out.varint(Message.VERSION), m.game());
                        ValueCodec.write(out, m.rules());
                        out.text(m.key()).text(m.ticket()).bool(m.redirected());
                    },
                    in -> versioned(
                            in,
                            i -> new Create(
                                    ValueCodec.game(i), ValueCodec.rules(i), credential(i), credential(i), i.bool()))),
            new Form<>(
                    27,
                    Created.class,
                    (out, m) -> out.text(m.code().text()).text(m.secret()),
                    in -> new Created(code(in), in.text(MAX_SECRET))),
            new Form<>(
                    28,
                    Browse.class,
                    (out, m) -> {
                        out.varint(Message.VERSION).bool(m.game().isPresent());
                        m.game().ifPresent(game -> ValueCodec.write(out, game));
                        out.text(m.ticket());
                    },
                    in -> versioned(
                            in,
                            i -> new Browse(
                                    i.bool() ? Optional.of(ValueCodec.game(i)) : Optional.empty(), credential(i)))),
            new Form<>(
                    29,
                    Listings.class,
                    (out, m) -> out.list(m.rooms(), ValueCodec::write),
                    in -> new Listings(in.list(Listing.MOST, ValueCodec::listing))),
            new Form<>(
                    30,
                    ChangeAccess.class,
                    (out, m) -> out.choice(m.access()),
                    in -> new ChangeAccess(in.choice(Lobby.Access.values()))),
            new Form<>(31, LobbyEdit.class, ValueCodec::write, ValueCodec::edit),
            new Form<>(
                    32,
                    AuthorityClaim.class,
                    (out, m) -> out.varint(m.member()).varint(m.term()).bool(m.starts()),
                    in -> new AuthorityClaim(in.varint(), in.varint(), in.bool())),
            new Form<>(
                    33,
                    GrantLease.class,
                    (out, m) -> out.varint(m.lease()).i64(m.seed()),
                    in -> new GrantLease(in.varint(), in.i64())),
            new Form<>(
                    34,
                    Tunnelled.class,
                    (out, m) -> out.bytes(m.datagram()),
                    in -> new Tunnelled(in.bytes(Limits.DATAGRAM_BYTES))),
            new Form<>(
                    35,
                    PeerOffer.class,
                    (out, m) -> out.list(m.endpoints(), UdpEndpoint::write),
                    in -> new PeerOffer(in.list(UdpEndpoint.MAX_OFFERED, UdpEndpoint::read))),
            new Form<>(
                    36,
                    PeerIntroduction.class,
                    (out, m) -> out.varint(m.member())
                            .i32(m.link())
                            .bytes(m.sendKey())
                            .bytes(m.receiveKey())
                            .list(m.endpoints(), UdpEndpoint::write),
                    in -> new PeerIntroduction(
                            in.varint(),
                            in.i32(),
                            key(in),
                            key(in),
                            in.list(UdpEndpoint.MAX_OFFERED + 1, UdpEndpoint::read))),
            new Form<>(
                    37,
                    PeerRoundTrip.class,
                    (out, m) -> optional(out.varint(m.member()), m.rttMillis()),
                    in -> new PeerRoundTrip(in.varint(), optional(in, Short.MAX_VALUE))),
            new Form<>(38, Redirect.class, (out, m) -> out.text(m.address()), in -> new Redirect(in.text(MAX_ADDRESS))),
            new Form<>(
                    39,
                    InviteSecret.class,
                    (out, m) -> out.text(m.secret()),
                    in -> new InviteSecret(in.text(MAX_SECRET))),
            new Form<>(
                    40,
                    RunningMatch.class,
                    (out, m) -> {
                        ValueCodec.write(out, m.rules());
                        out.list(m.names(), ByteWriter::text).list(m.setupKeys(), (to, key) -> to.signed(key));
                    },
                    in -> new RunningMatch(
                            ValueCodec.rules(in), ValueCodec.names(in, Limits.SEATS), in.list(Limits.SEATS + 1, i ->
                                    (int) i.signed()))));

    private MessageCodec() {}

    public static byte[] encode(Message message) {
        var out = new ByteWriter();
        FORMS.stream()
                .filter(form -> form.kind().isInstance(message))
                .findFirst()
                .orElseThrow()
                .write(out, message);
        return out.toArray();
    }

    public static Message decode(byte[] bytes) throws MalformedException {
        if (bytes.length > Limits.MESSAGE_BYTES) {
            throw new MalformedException("a message over 64 KiB");
        }
        return ByteReader.whole(bytes, in -> {
            int type = in.u8();
            return FORMS.stream()
                    .filter(form -> form.type() == type)
                    .findFirst()
                    .orElseThrow(() -> new MalformedException("an unknown type of message"))
                    .reader()
                    .read(in);
        });
    }

    /** Reads a note, which has the same form in a datagram. */
    public static Note note(ByteReader in) throws MalformedException {
        return new Note(in.varint(), in.bytes(Limits.NOTE_BYTES));
    }

    private static void write(ByteWriter out, Hello hello) {
        ValueCodec.write(out.varint(Message.VERSION).text(hello.code().text()), hello.game());
        optional(out.text(hello.name()).list(hello.seats(), ByteWriter::text), hello.delay())
                .bytes(hello.token());
        write(out, hello.credentials());
    }

    private static void write(ByteWriter out, Credentials credentials) {
        out.text(credentials.secret())
                .text(credentials.ticket())
                .list(credentials.installationIds(), ByteWriter::bytes);
    }

    private static Credentials credentials(ByteReader in) throws MalformedException {
        return new Credentials(
                in.text(MAX_SECRET), credential(in), in.list(Credentials.MAX_INSTALLATION_IDS, MessageCodec::key));
    }

    private static Message hello(ByteReader in) throws MalformedException {
        RoomCode code = code(in);
        GameInfo game = ValueCodec.game(in);
        return new Hello(
                code,
                game,
                in.text(Limits.NAME_CHARACTERS),
                ValueCodec.names(in, Limits.LOG_SEATS),
                optional(in, game.maxLead()),
                key(in),
                credentials(in));
    }

    private static Message versioned(ByteReader in, ByteReader.Decoder<Message> rest) throws MalformedException {
        int version = in.varint();
        if (version != Message.VERSION) {
            in.raw(new byte[in.remaining()], in.remaining());
            return new ForeignHello(version);
        }
        return rest.read(in);
    }

    private static Message chunk(ByteReader in) throws MalformedException {
        TransferKind transferKind = in.choice(TransferKind.values());
        int key = in.varint();
        int total = in.varint(transferKind.maxBytes);
        int offset = in.varint(total);
        return new Chunk(transferKind, key, total, offset, in.bytes(Math.min(ChunkedTransfer.BYTES, total - offset)));
    }

    private static ByteWriter sentence(ByteWriter out, String text) {
        return out.text(Text.clean(text, MAX_SENTENCE));
    }

    private static ByteWriter optional(ByteWriter out, OptionalInt value) {
        return out.varint(value.orElse(-1) + 1L);
    }

    private static OptionalInt optional(ByteReader in, int max) throws MalformedException {
        int value = in.varint(max + 1) - 1;
        return value < 0 ? OptionalInt.empty() : OptionalInt.of(value);
    }

    private static RoomCode code(ByteReader in) throws MalformedException {
        return new RoomCode(in.text(GameInfo.MAX_NAME));
    }

    private static String credential(ByteReader in) throws MalformedException {
        return in.text(Limits.CREDENTIAL_CHARACTERS);
    }

    private static int tick(ByteReader in) throws MalformedException {
        return in.varint(Rules.NO_LIMIT);
    }

    private static Ending.Reason reason(ByteReader in) throws MalformedException {
        return in.choice(Ending.Reason.values());
    }

    private static Bytes key(ByteReader in) throws MalformedException {
        Bytes key = in.bytes(KEY_BYTES);
        Limits.check("A key's size", key.size(), KEY_BYTES, KEY_BYTES);
        return key;
    }
}
