package dev.evenstep.protocol;

import static dev.evenstep.protocol.Codec.BOOL;
import static dev.evenstep.protocol.Codec.I32;
import static dev.evenstep.protocol.Codec.I64;
import static dev.evenstep.protocol.Codec.TICK;
import static dev.evenstep.protocol.Codec.VARINT;
import static dev.evenstep.protocol.Codec.bytes;
import static dev.evenstep.protocol.Codec.choice;
import static dev.evenstep.protocol.Codec.text;
import static dev.evenstep.protocol.Codec.varint;
import static dev.evenstep.protocol.ValueCodec.CODE;
import static dev.evenstep.protocol.ValueCodec.GAME;
import static dev.evenstep.protocol.ValueCodec.NAME;
import static dev.evenstep.protocol.ValueCodec.RULES;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.GameInfo;
import dev.evenstep.InputFormat;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.ActionsDropped;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.BotInput;
import dev.evenstep.protocol.Message.BotSeats;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.ClockStarted;
import dev.evenstep.protocol.Message.CommandResult;
import dev.evenstep.protocol.Message.ContinueMatch;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.Message.Digest;
import dev.evenstep.protocol.Message.Ended;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.ForeignHello;
import dev.evenstep.protocol.Message.GrantLease;
import dev.evenstep.protocol.Message.Hash;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.InputEnded;
import dev.evenstep.protocol.Message.InviteSecret;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.LoadSnapshot;
import dev.evenstep.protocol.Message.Loaded;
import dev.evenstep.protocol.Message.LobbyEdit;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.OpenBackup;
import dev.evenstep.protocol.Message.PauseRequest;
import dev.evenstep.protocol.Message.Paused;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.protocol.Message.Playing;
import dev.evenstep.protocol.Message.Preconnect;
import dev.evenstep.protocol.Message.RateLimits;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.Recovered;
import dev.evenstep.protocol.Message.RecoveryPlan;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.ResultClaim;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Rows;
import dev.evenstep.protocol.Message.RunningMatch;
import dev.evenstep.protocol.Message.SlowFrames;
import dev.evenstep.protocol.Message.SnapshotRequest;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.StillLoading;
import dev.evenstep.protocol.Message.SuccessorOffer;
import dev.evenstep.protocol.Message.SuccessorWanted;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.time.FrameTimeEstimator;
import dev.evenstep.time.Nanos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * Encodes and decodes control messages.
 *
 * <pre>
 * u8      type
 * varint  the protocol's version     in a {@link FirstMessage} only
 *         the fields, as listed below
 * </pre>
 *
 * That much of a first message, and all of {@code Refused}, stay the same in every version, so that any two versions can tell
 * each other that they differ.
 */
public final class MessageCodec {
    /** The size of a key and of a token. */
    public static final int KEY_BYTES = 16;

    /** The first byte of an encoded {@link Tunnelled}. A carrier may lose those messages, and no others. */
    public static final int TUNNELLED_TYPE = 34;

    private static final int MAX_SENTENCE = 300;
    private static final int MAX_ADDRESS = 600;

    private static final Codec<Long> COUNT = Codec.varlong(Long.MAX_VALUE);
    private static final Codec<Bytes> SHA_256 = bytes(32);
    private static final Codec<Bytes> KEY = bytes(KEY_BYTES).map(MessageCodec::checkKey, key -> key);
    private static final Codec<String> SECRET = text(64);
    private static final Codec<String> CREDENTIAL = text(Limits.CREDENTIAL_CHARACTERS);
    private static final Codec<String> SENTENCE =
            text(MAX_SENTENCE).map(text -> text, text -> Text.clean(text, MAX_SENTENCE));
    private static final Codec<Ending.Reason> ENDING = choice(Ending.Reason.values());
    public static final Codec<OptionalInt> DELAY = optionalInt(Integer.MAX_VALUE - 1);
    private static final Codec<OptionalLong> OPTIONAL_HASH = I64.optional()
            .map(
                    hash -> hash.stream().mapToLong(value -> value).findAny(),
                    hash -> hash.stream().boxed().findAny());
    public static final Codec<Ending> ENDED = Codec.record(f -> new Ending(
            f.next(Ending::reason, ENDING),
            f.next(Ending::tick, TICK),
            f.next(Ending::hash, OPTIONAL_HASH),
            f.next(Ending::message, SENTENCE)));
    private static final Codec<Credentials> CREDENTIALS = Codec.record(f -> new Credentials(
            f.next(Credentials::secret, SECRET),
            f.next(Credentials::ticket, CREDENTIAL),
            f.next(Credentials::installationIds, KEY.list(Credentials.MAX_INSTALLATION_IDS))));
    private static final Codec<Refusal> REFUSAL = Codec.record(f ->
            new Refusal(f.next(Refusal::reason, choice(Refusal.Reason.values())), f.next(Refusal::message, SENTENCE)));
    private static final Codec<Desync> DESYNC = Codec.record(f -> new Desync(
            f.next(Desync::agreedTick, TICK),
            f.next(Desync::tick, TICK),
            f.next(Desync::blamed, optionalInt(Integer.MAX_VALUE - 1))));

    public static final Codec<InputEnded> INPUT_ENDED = Codec.record(f -> new InputEnded(
            f.next(InputEnded::epoch, VARINT),
            f.next(InputEnded::takenTicks, VARINT.list(Limits.LOCAL_SEATS)),
            f.next(InputEnded::laterBytes, VARINT.list(Limits.LOCAL_SEATS))));

    public static final Codec<ResultClaim> RESULT_CLAIM = Codec.record(f -> new ResultClaim(
            f.next(ResultClaim::matchId, VARINT),
            f.next(ResultClaim::tick, TICK),
            f.next(ResultClaim::result, bytes(Limits.RESULT_BYTES))));

    public static final Codec<ActionsDropped> ACTIONS_DROPPED = Codec.record(f -> new ActionsDropped(
            f.next(ActionsDropped::seat, ValueCodec.SEAT),
            f.next(ActionsDropped::tick, TICK),
            f.next(ActionsDropped::actions, bytes(InputFormat.MAX_BYTES))));

    /** A note has the same form in a datagram. */
    public static final Codec<Note> NOTE =
            Codec.record(f -> new Note(f.next(Note::member, VARINT), f.next(Note::bytes, bytes(Limits.NOTE_BYTES))));

    private record Form<M extends Message>(int type, Class<M> kind, Codec<M> codec) {
        ByteWriter write(ByteWriter out, Message message) {
            return codec.write(out, kind.cast(message));
        }
    }

    private static final Map<Integer, Form<?>> BY_TYPE = new HashMap<>();
    private static final Map<Class<?>, Form<?>> BY_CLASS = new HashMap<>();

    static {
        // Only another version sends it, but a test can.
        type(1, ForeignHello.class).has(f -> new ForeignHello(f.next(ForeignHello::version, VARINT)));
        type(1, Hello.class).has(MessageCodec::hello);
        type(2, Refused.class).has(f -> new Refused(f.next(Refused::refusal, REFUSAL)));
        type(3, Welcome.class)
                .has(f -> new Welcome(
                        f.next(Welcome::member, VARINT),
                        f.next(Welcome::link, I32),
                        f.next(Welcome::upKey, KEY),
                        f.next(Welcome::downKey, KEY)));
        type(4, LobbyState.class).has(f -> new LobbyState(f.next(LobbyState::lobby, ValueCodec.LOBBY)));
        type(5, Ready.class).has(f -> new Ready(f.next(Ready::version, VARINT), f.next(Ready::ready, BOOL)));
        type(6, Start.class).has(f -> new Start(f.next(Start::version, VARINT)));
        type(7, ChangeRules.class).has(f -> new ChangeRules(f.next(ChangeRules::rules, RULES)));
        type(8, Kick.class).has(f -> new Kick(f.next(Kick::member, VARINT)));
        type(9, Chunk.class).has(MessageCodec::chunk);
        type(10, Begin.class)
                .has(f -> new Begin(
                        f.next(Begin::run, VARINT),
                        f.next(Begin::seed, I64),
                        f.next(Begin::originMicros, Codec.varlong(Nanos.MAX_MICROS)),
                        f.next(Begin::delay, VARINT)));
        type(11, Hash.class)
                .has(f -> new Hash(
                        f.next(Hash::run, VARINT),
                        f.next(Hash::tick, TICK),
                        f.next(Hash::hash, I64),
                        f.next(Hash::last, ENDING.optional())));
        type(12, Ended.class).has(f -> new Ended(f.next(Ended::ending, ENDED)));
        type(13, Leave.class).has(f -> new Leave());
        type(14, Ask.class)
                .has(f -> new Ask(
                        f.next(Ask::code, CODE), f.next(Ask::token, KEY), f.next(Ask::credentials, CREDENTIALS)));
        type(15, Playing.class).has(f -> new Playing(f.next(Playing::game, GAME)));
        type(16, Resume.class)
                .has(f -> new Resume(
                        f.next(Resume::code, CODE),
                        f.next(Resume::token, KEY),
                        f.next(Resume::link, I32),
                        f.next(Resume::received, COUNT),
                        f.next(Resume::sent, COUNT),
                        f.next(Resume::epoch, VARINT)));
        type(17, Ack.class).has(f -> new Ack(f.next(Ack::received, COUNT)));
        type(18, Assign.class)
                .has(f -> new Assign(f.next(Assign::member, VARINT), f.next(Assign::seats, ValueCodec.SEATS)));
        type(19, Delay.class).has(f -> new Delay(f.next(Delay::ticks, DELAY)));
        type(20, Rows.class).has(f -> new Rows(f.next(Rows::packed, bytes(Limits.MESSAGE_BYTES))));
        type(21, SnapshotRequest.class)
                .has(f ->
                        new SnapshotRequest(f.next(SnapshotRequest::tick, TICK), f.next(SnapshotRequest::whole, BOOL)));
        type(22, Digest.class).has(f -> new Digest(f.next(Digest::tick, TICK), f.next(Digest::sha, SHA_256)));
        type(23, LoadSnapshot.class)
                .has(f -> new LoadSnapshot(
                        f.next(LoadSnapshot::run, VARINT),
                        f.next(LoadSnapshot::tick, TICK),
                        f.next(LoadSnapshot::sha, SHA_256)));
        type(24, DesyncNotice.class).has(f -> new DesyncNotice(f.next(DesyncNotice::desync, DESYNC)));
        type(25, Note.class).has(f -> f.next(note -> note, NOTE));
        type(26, Create.class)
                .has(f -> new Create(
                        f.next(Create::game, GAME),
                        f.next(Create::rules, RULES),
                        f.next(Create::key, CREDENTIAL),
                        f.next(Create::ticket, CREDENTIAL),
                        f.next(Create::redirected, BOOL)));
        type(27, Created.class).has(f -> new Created(f.next(Created::code, CODE), f.next(Created::secret, SECRET)));
        type(28, Browse.class)
                .has(f -> new Browse(f.next(Browse::game, GAME.optional()), f.next(Browse::ticket, CREDENTIAL)));
        type(29, Listings.class).has(f -> new Listings(f.next(Listings::rooms, ValueCodec.LISTING.list(Listing.MOST))));
        type(30, ChangeAccess.class)
                .has(f -> new ChangeAccess(f.next(ChangeAccess::access, choice(Lobby.Access.values()))));
        type(31, LobbyEdit.class)
                .has(f -> new LobbyEdit(
                        f.next(LobbyEdit::version, VARINT),
                        f.next(LobbyEdit::owner, VARINT),
                        f.next(LobbyEdit::changed, ValueCodec.MEMBER.list(Limits.MEMBERS)),
                        f.next(LobbyEdit::gone, VARINT.list(Limits.MEMBERS)),
                        f.next(LobbyEdit::seats, ValueCodec.SEAT.list(Limits.SEATS)),
                        f.next(LobbyEdit::names, NAME.list(Limits.SEATS))));
        type(32, AuthorityClaim.class)
                .has(f -> new AuthorityClaim(
                        f.next(AuthorityClaim::member, VARINT),
                        f.next(AuthorityClaim::term, VARINT),
                        f.next(AuthorityClaim::starts, BOOL)));
        type(33, GrantLease.class)
                .has(f -> new GrantLease(f.next(GrantLease::lease, VARINT), f.next(GrantLease::seed, I64)));
        type(TUNNELLED_TYPE, Tunnelled.class)
                .has(f -> new Tunnelled(f.next(Tunnelled::datagram, bytes(Limits.DATAGRAM_BYTES))));
        type(35, PeerOffer.class)
                .has(f -> new PeerOffer(f.next(PeerOffer::endpoints, UdpEndpoint.CODEC.list(UdpEndpoint.MAX_OFFERED))));
        type(36, PeerIntroduction.class)
                .has(f -> new PeerIntroduction(
                        f.next(PeerIntroduction::member, VARINT),
                        f.next(PeerIntroduction::link, I32),
                        f.next(PeerIntroduction::sendKey, KEY),
                        f.next(PeerIntroduction::receiveKey, KEY),
                        f.next(PeerIntroduction::endpoints, UdpEndpoint.CODEC.list(UdpEndpoint.MAX_OFFERED + 1))));
        type(37, PeerRoundTrip.class)
                .has(f -> new PeerRoundTrip(
                        f.next(PeerRoundTrip::member, VARINT),
                        f.next(PeerRoundTrip::rttMillis, optionalInt(Short.MAX_VALUE))));
        type(38, Redirect.class).has(f -> new Redirect(f.next(Redirect::address, text(MAX_ADDRESS))));
        type(39, InviteSecret.class).has(f -> new InviteSecret(f.next(InviteSecret::secret, SECRET)));
        type(40, RunningMatch.class)
                .has(f -> new RunningMatch(
                        f.next(RunningMatch::rules, RULES),
                        f.next(RunningMatch::names, NAME.list(Limits.SEATS)),
                        f.next(RunningMatch::setupKeys, Codec.SIGNED_INT.list(Limits.SEATS + 1))));
        type(41, RateLimits.class)
                .has(f -> new RateLimits(
                        f.next(RateLimits::messagesPerSecond, VARINT), f.next(RateLimits::bytesPerSecond, VARINT)));
        type(42, Loaded.class).has(f -> new Loaded());
        type(43, PauseRequest.class).has(f -> new PauseRequest(f.next(PauseRequest::pause, BOOL)));
        type(44, StillLoading.class)
                .has(f -> new StillLoading(f.next(StillLoading::members, VARINT.list(Limits.MEMBERS))));
        type(45, Paused.class)
                .has(f -> new Paused(
                        f.next(Paused::tick, TICK),
                        f.next(Paused::member, VARINT),
                        f.next(Paused::millisLeft, VARINT)));
        type(46, ClockStarted.class).has(f -> new ClockStarted(f.next(ClockStarted::slipTicks, VARINT)));
        type(47, SlowFrames.class)
                .has(f ->
                        new SlowFrames(f.next(SlowFrames::excessMillis, varint(FrameTimeEstimator.MAX_EXCESS_MILLIS))));
        type(48, CommandResult.class)
                .has(f -> new CommandResult(f.next(CommandResult::tick, optionalInt(Rules.NO_LIMIT))));
        type(49, InputEnded.class).has(f -> f.next(ended -> ended, INPUT_ENDED));
        type(50, ActionsDropped.class).has(f -> f.next(dropped -> dropped, ACTIONS_DROPPED));
        type(51, BotSeats.class)
                .has(f -> new BotSeats(
                        f.next(BotSeats::epoch, VARINT),
                        f.next(BotSeats::seats, ValueCodec.SEAT.list(Limits.LOG_SEATS)),
                        f.next(BotSeats::tick, TICK),
                        f.next(BotSeats::delay, VARINT)));
        type(52, BotInput.class)
                .has(f -> new BotInput(
                        f.next(BotInput::epoch, VARINT),
                        f.next(BotInput::firstTick, TICK),
                        f.next(BotInput::spans, bytes(Limits.MESSAGE_BYTES))));
        type(53, ResultClaim.class).has(f -> f.next(claim -> claim, RESULT_CLAIM));
        type(54, RecoveryPlan.class)
                .has(f -> new RecoveryPlan(
                        f.next(RecoveryPlan::epoch, VARINT),
                        f.next(RecoveryPlan::restarts, BOOL),
                        f.next(RecoveryPlan::backup, text(MAX_ADDRESS))));
        type(55, Recovered.class).has(f -> new Recovered(f.next(Recovered::epoch, VARINT)));
        type(56, ContinueMatch.class)
                .has(f -> new ContinueMatch(
                        f.next(ContinueMatch::run, VARINT),
                        f.next(ContinueMatch::slipTicks, VARINT),
                        f.next(ContinueMatch::commandsReceived, VARINT)));
        type(57, SuccessorWanted.class).has(f -> new SuccessorWanted());
        type(58, SuccessorOffer.class)
                .has(f -> new SuccessorOffer(
                        f.next(SuccessorOffer::port, varint(65535)),
                        f.next(SuccessorOffer::pin, SECRET),
                        f.next(SuccessorOffer::secret, SECRET)));
        type(59, OpenBackup.class)
                .has(f -> new OpenBackup(f.next(OpenBackup::key, CREDENTIAL), f.next(OpenBackup::sender, KEY)));
        type(60, Preconnect.class).has(f -> new Preconnect(f.next(Preconnect::address, text(MAX_ADDRESS))));
    }

    private MessageCodec() {}

    private record Type<M extends Message>(int number, Class<M> kind) {
        void has(Codec.Layout<M> layout) {
            var form = new Form<>(number, kind, Codec.record(layout));
            BY_TYPE.put(number, form);
            BY_CLASS.put(kind, form);
        }
    }

    private static <M extends Message> Type<M> type(int number, Class<M> kind) {
        return new Type<>(number, kind);
    }

    public static byte[] encode(Message message) {
        Form<?> form = requireNonNull(BY_CLASS.get(message.getClass()));
        ByteWriter out = new ByteWriter().u8(form.type());
        return form.write(message instanceof FirstMessage ? out.varint(Message.VERSION) : out, message)
                .toArray();
    }

    public static Message decode(byte[] bytes) throws MalformedException {
        if (bytes.length > Limits.MESSAGE_BYTES) {
            throw new MalformedException("a message over 64 KiB");
        }
        return ByteReader.whole(bytes, in -> {
            Form<?> form = BY_TYPE.get(in.u8());
            if (form == null) {
                throw new MalformedException("an unknown type of message");
            }
            int version = FirstMessage.class.isAssignableFrom(form.kind()) ? in.varint() : Message.VERSION;
            if (version != Message.VERSION) {
                in.raw(new byte[in.remaining()], in.remaining());
                return new ForeignHello(version);
            }
            return form.codec().read(in);
        });
    }

    private static Hello hello(Codec.Fields<Hello> f) throws MalformedException {
        RoomCode code = f.next(Hello::code, CODE);
        GameInfo game = f.next(Hello::game, GAME);
        String name = f.next(Hello::name, NAME);
        List<String> seats = f.next(Hello::seats, NAME.list(Limits.LOCAL_SEATS));
        OptionalInt delay = f.next(Hello::delay, optionalInt(game.maxLead()));
        Bytes token = f.next(Hello::token, KEY);
        Credentials credentials = f.next(Hello::credentials, CREDENTIALS);
        return new Hello(code, game, name, seats, delay, token, credentials, f.next(Hello::tunnelOnly, BOOL));
    }

    private static Chunk chunk(Codec.Fields<Chunk> f) throws MalformedException {
        TransferKind kind = f.next(Chunk::transferKind, choice(TransferKind.values()));
        int key = f.next(Chunk::key, VARINT);
        int total = f.next(Chunk::total, varint(kind.maxBytes));
        int offset = f.next(Chunk::offset, varint(total));
        int maxBytes = Math.min(ChunkedTransfer.BYTES, total - offset);
        Codec<Bytes> content = kind == TransferKind.STATE ? DeflateCodec.upTo(maxBytes) : bytes(maxBytes);
        return new Chunk(kind, key, total, offset, f.next(Chunk::bytes, content));
    }

    /** One more than the value, or 0 for none. */
    private static Codec<OptionalInt> optionalInt(int max) {
        return varint(max + 1)
                .map(wire -> wire == 0 ? OptionalInt.empty() : OptionalInt.of(wire - 1), value -> value.orElse(-1) + 1);
    }

    private static Bytes checkKey(Bytes key) {
        Limits.check("A key's size", key.size(), KEY_BYTES, KEY_BYTES);
        return key;
    }
}
