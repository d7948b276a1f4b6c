package dev.evenstep;

import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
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
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.UdpEndpoint;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Valid encodings of everything, for tests to round-trip and to damage. */
public final class Samples {
    private static final Bytes KEY = Bytes.of(new byte[MessageCodec.KEY_BYTES]);
    private static final Rules RULES = Adder.HELD.rules();

    public static final List<Message> MESSAGES = List.of(
            new Hello(
                    RoomFixture.CODE,
                    Adder.HELD.info(),
                    "Zoë",
                    List.of("", "Bot"),
                    OptionalInt.of(0),
                    KEY,
                    new Credentials("", "a.b.c", List.of()),
                    false),
            new ForeignHello(99),
            new Ask(RoomFixture.CODE, KEY, Credentials.NONE),
            new Playing(Adder.ACTIONS.info()),
            new Refused(new Refusal(Refusal.Reason.NOT_READY, "Wait.")),
            new Welcome(1, -5, KEY, KEY),
            new LobbyState(new Lobby(
                    3,
                    1,
                    RULES,
                    Lobby.Access.LISTED,
                    List.of(
                            new Lobby.Member(1, "Ada", "user:7", List.of(0), true, true, 40),
                            new Lobby.Member(2, "Bo", "", List.of(1), true, false, 9)),
                    List.of("Ada", "Bo"))),
            new Ready(2, true),
            new Start(2),
            new ChangeRules(RULES.withMode(Mode.LOCKSTEP).withSeed(-1).withTickLimit(600)),
            new Kick(2),
            new Chunk(TransferKind.SETUP, 0, 2, 0, Bytes.of((byte) 1, (byte) 2)),
            new Begin(2, Long.MIN_VALUE, 123_456, 8),
            new Hash(1, 3, -1, Optional.of(Ending.Reason.FINISHED)),
            new Ended(new Ending(Ending.Reason.DESYNC, 12, OptionalLong.of(-7), "They differ.")),
            new Resume(RoomFixture.CODE, KEY, -9, 4, 7, 2),
            new Ack(2),
            new Assign(2, List.of(0)),
            new Delay(OptionalInt.of(5)),
            new Rows(Bytes.of((byte) 0, (byte) 4, (byte) 4)),
            new SnapshotRequest(9, true),
            new Digest(9, KEY),
            new LoadSnapshot(3, 0, Bytes.EMPTY),
            new DesyncNotice(new Desync(0, 9, OptionalInt.of(2))),
            new Note(0, KEY),
            new Create(Adder.HELD.info(), RULES, "key", "", false),
            new Created(RoomFixture.CODE, "SECRET"),
            new InviteSecret("SECRET"),
            new RunningMatch(
                    RULES.withSpectators(3).withSpectatorDelay(Duration.ofSeconds(9)),
                    Collections.nCopies(RULES.seats(), "Zoë"),
                    Collections.nCopies(RULES.seats() + 1, -2)),
            new Ask(RoomFixture.CODE, KEY, new Credentials("SECRET", "a.b.c", List.of(KEY, KEY))),
            new Browse(Optional.of(Adder.HELD.info()), ""),
            new ChangeAccess(Lobby.Access.LOCKED),
            new Listings(List.of(new Listing(RoomFixture.CODE, "adder", "standard", "Ada", 1, 2, 3, true))),
            new LobbyEdit(
                    3,
                    1,
                    List.of(new Lobby.Member(9, "Ada", "", List.of(99), true, true, 20)),
                    List.of(4),
                    List.of(99),
                    List.of("Ada")),
            new AuthorityClaim(3, 1, true),
            new GrantLease(7, -5),
            new Redirect("evenstep://eu2.example.org:7420#" + "A".repeat(26)),
            new Tunnelled(Bytes.of(new byte[] {1, 2, 3})),
            new PeerOffer(List.of(new UdpEndpoint(Bytes.of(new byte[4]), 1))),
            new PeerIntroduction(
                    2,
                    -7,
                    Bytes.of(new byte[16]),
                    Bytes.of(new byte[16]),
                    List.of(new UdpEndpoint(Bytes.of(new byte[16]), 65535))),
            new PeerRoundTrip(2, OptionalInt.of(40)),
            new Message.RateLimits(20, 4096),
            new Message.Loaded(),
            new Message.PauseRequest(true),
            new Message.StillLoading(List.of(2, 3)),
            new Message.Paused(120, 2, 30_000),
            new Message.ClockStarted(400),
            new Message.SlowFrames(32),
            new Message.CommandResult(OptionalInt.of(77)),
            new Message.InputEnded(2, List.of(90, 91), List.of(0, 3)),
            new Message.ActionsDropped(1, 90, Bytes.of((byte) 7)),
            new Message.BotSeats(2, List.of(1), 90, 4),
            new Message.BotInput(2, 90, Bytes.of((byte) 2)),
            new Message.ResultClaim(5, 90, Bytes.of((byte) 3)),
            new Message.RecoveryPlan(2, true, "evenstep://eu2.example.org:7420#ca"),
            new Message.Recovered(3),
            new Message.ContinueMatch(4, 600, 2),
            new Message.SuccessorWanted(),
            new Message.SuccessorOffer(40_000, "A".repeat(26), "SECRET"),
            new Message.OpenBackup("key", KEY),
            new Message.Preconnect("evenstep://eu2.example.org:7420#ca"),
            new Leave());

    private Samples() {}

    /** The replay of a real match of 200 ticks. */
    public static byte[] replay() {
        var file = new ByteArrayOutputStream();
        var rig = new RoomFixture(Adder.HELD.info(), RULES.withTickLimit(200).withSeed(5));
        rig.join(
                Adder.HELD,
                RoomFixture.CODE,
                new Options().name("Ada").record(() -> file).ownerSetup(Bytes.of((byte) 9)));
        rig.join(Adder.HELD, RoomFixture.CODE, new Options());
        rig.run(300);
        return file.toByteArray();
    }
}
