package dev.evenstep;

import dev.evenstep.wire.Credentials;
import dev.evenstep.wire.Endpoint;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Ask;
import dev.evenstep.wire.Message.Assign;
import dev.evenstep.wire.Message.Beat;
import dev.evenstep.wire.Message.Begin;
import dev.evenstep.wire.Message.Browse;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.ChangeAccess;
import dev.evenstep.wire.Message.ChangeRules;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Claim;
import dev.evenstep.wire.Message.Create;
import dev.evenstep.wire.Message.Created;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Message.Differs;
import dev.evenstep.wire.Message.Digest;
import dev.evenstep.wire.Message.Direct;
import dev.evenstep.wire.Message.Ended;
import dev.evenstep.wire.Message.ForeignHello;
import dev.evenstep.wire.Message.Hash;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Introduction;
import dev.evenstep.wire.Message.InviteSecret;
import dev.evenstep.wire.Message.Kick;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Listings;
import dev.evenstep.wire.Message.Load;
import dev.evenstep.wire.Message.LobbyEdit;
import dev.evenstep.wire.Message.LobbyState;
import dev.evenstep.wire.Message.Note;
import dev.evenstep.wire.Message.Offer;
import dev.evenstep.wire.Message.Playing;
import dev.evenstep.wire.Message.Ready;
import dev.evenstep.wire.Message.Redirect;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Resume;
import dev.evenstep.wire.Message.Rows;
import dev.evenstep.wire.Message.RunningMatch;
import dev.evenstep.wire.Message.Simulate;
import dev.evenstep.wire.Message.Start;
import dev.evenstep.wire.Message.Tunnelled;
import dev.evenstep.wire.Message.Want;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Valid encodings of everything, for tests to round-trip and to damage. */
public final class Samples {
    private static final Bytes KEY = Bytes.of(new byte[Messages.KEY_BYTES]);
    private static final Rules RULES = Adder.HELD.rules();

    public static final List<Message> MESSAGES = List.of(
            new Hello(Rig.CODE, Adder.HELD.info(), "Zoë", List.of("", "Bot"), OptionalInt.of(0), KEY, "a.b.c"),
            new ForeignHello(99),
            new Ask(Rig.CODE),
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
            new Chunk(Cargo.SETUP, 0, 2, 0, Bytes.of((byte) 1, (byte) 2)),
            new Begin(2, Long.MIN_VALUE, 123_456, 8),
            new Hash(1, 3, -1, Optional.of(Ending.Reason.FINISHED)),
            new Ended(Ending.Reason.DESYNC, "They differ.", 12, OptionalLong.of(-7)),
            new Resume(Rig.CODE, KEY, -9, 4),
            new Beat(2),
            new Assign(2, List.of(0)),
            new Delay(OptionalInt.of(5)),
            new Rows(Bytes.of((byte) 0, (byte) 4, (byte) 4)),
            new Want(9, true),
            new Digest(9, KEY),
            new Load(3, 0, Bytes.EMPTY),
            new Differs(new Desync(0, 9, OptionalInt.of(2))),
            new Note(0, KEY),
            new Create(Adder.HELD.info(), RULES, "key", ""),
            new Created(Rig.CODE, "SECRET"),
            new InviteSecret("SECRET"),
            new RunningMatch(
                    RULES.withSpectators(3).withSpectatorDelay(Duration.ofSeconds(9)),
                    Collections.nCopies(RULES.seats(), "Zoë"),
                    Collections.nCopies(RULES.seats() + 1, -2)),
            new Ask(Rig.CODE, KEY, new Credentials("SECRET", "a.b.c", List.of(KEY, KEY))),
            new Browse(Optional.of(Adder.HELD.info())),
            new ChangeAccess(Lobby.Access.LOCKED),
            new Listings(List.of(new Listing(Rig.CODE, "adder", "standard", "Ada", 1, 2, 3, true))),
            new LobbyEdit(
                    3,
                    1,
                    List.of(new Lobby.Member(9, "Ada", "", List.of(99), true, true, 20)),
                    List.of(4),
                    List.of(99),
                    List.of("Ada")),
            new Claim(3, 1, true),
            new Simulate(7, -5),
            new Redirect("evenstep://eu2.example.org:7420#" + "A".repeat(26)),
            new Tunnelled(Bytes.of(new byte[] {1, 2, 3})),
            new Offer(List.of(new Endpoint(Bytes.of(new byte[4]), 1))),
            new Introduction(
                    2,
                    -7,
                    Bytes.of(new byte[16]),
                    Bytes.of(new byte[16]),
                    List.of(new Endpoint(Bytes.of(new byte[16]), 65535))),
            new Direct(2, OptionalInt.of(40)),
            new Leave());

    private Samples() {}

    /** The replay of a real match of 200 ticks. */
    public static byte[] replay() {
        var file = new ByteArrayOutputStream();
        var rig = new Rig(Adder.HELD.info(), RULES.withTickLimit(200).withSeed(5));
        rig.join(
                Adder.HELD,
                Rig.CODE,
                new Options().name("Ada").record(() -> file).ownerSetup(Bytes.of((byte) 9)));
        rig.join(Adder.HELD, Rig.CODE, new Options());
        rig.run(300);
        return file.toByteArray();
    }
}
