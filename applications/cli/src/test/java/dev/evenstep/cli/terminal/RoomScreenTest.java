package dev.evenstep.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import dev.evenstep.Delivery;
import dev.evenstep.Game;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.net.Invite;
import dev.evenstep.net.RouterMapping;
import dev.evenstep.session.Chat;
import dev.evenstep.session.HostReachability;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.testkit.Direction;
import dev.evenstep.testkit.Plan;
import dev.evenstep.testkit.Simulation;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The room screen on the simulated network, with no terminal. */
class RoomScreenTest {
    private static final String DOWN = "\u001b[B";
    private static final String RIGHT = "\u001b[C";
    private static final String PAGE_UP = "\u001b[5~";
    private static final Duration MOMENT = Duration.ofMillis(500);

    private static <G extends Game> Simulation<G> room(Plan<G> plan, Desk<G> owner, Desk<G> guest) {
        Simulation<G> room =
                plan.player(0, owner::setUp).player(1, guest::setUp).lobby();
        owner.sit(room.player(0));
        guest.sit(room.player(1));
        room.runFor(MOMENT);
        return room;
    }

    private static <G extends Game> void type(Simulation<G> room, Desk<G> desk, String... batches) {
        for (String keys : batches) {
            desk.type(keys);
            room.runFor(MOMENT);
        }
    }

    private static <G extends Game> void play(Simulation<G> room, Desk<G> owner, Desk<G> guest) {
        type(room, guest, "\r");
        type(room, owner, "\r", "s");
        room.runUntilTick(150);
    }

    @Test
    void sixteenSeatsAndACleanScrollingChatFit() {
        var ada = new Desk<>(Bomber.TYPE, "Ada");
        var bob = new Desk<>(Bomber.TYPE, "Bob");
        var room = room(Simulation.of(Bomber.TYPE).players(16), ada, bob);
        type(room, bob, "tfirst\r", "tsecond\r", "tthird\r", "tfourth\r", "t" + "😀".repeat(200) + "\r");
        room.player(2).net().send(Netplay.EVERYONE, Chat.note("a\u001b[2J\u202e\nb"), Delivery.RELIABLE);
        room.runFor(MOMENT);

        assertThat(ada.presentation())
                .contains("16 Player 16", "K7QM2", "Player 3: a[2J b", "Q leave")
                .doesNotContain("first");
        ada.type(PAGE_UP.repeat(9));
        assertThat(ada.presentation()).contains("Bob: first", "PgDn newer").doesNotContain("a[2J");
    }

    @Test
    void aPlayerWhoseReadyMarkIsClearedIsToldWhy() {
        var ada = new Desk<>(Bomber.TYPE, "Ada");
        var bob = new Desk<>(Bomber.TYPE, "Bob");
        var room = room(Simulation.of(Bomber.TYPE), ada, bob);
        type(room, bob, "\r", "\r");
        assertThat(bob.presentation()).contains("Press Enter when").doesNotContain("has changed");

        type(room, bob, "\r", "");
        type(room, ada, "+");
        assertThat(bob.presentation()).contains("has changed since you were ready");
        assertThat(ada.presentation()).doesNotContain("has changed");
    }

    @Test
    void theLobbyFollowsTheRoutersAnswers() {
        var ada = new Desk<>(Bomber.TYPE, "Ada");
        room(Simulation.of(Bomber.TYPE).players(16), ada, new Desk<>(Bomber.TYPE, "Bob"));
        Optional<Invite> outside = Optional.of(Invite.parse("203.0.113.7/K7QM2"));
        ada.reach = new HostReachability(
                true, Optional.empty(), false, Optional.empty(), List.of(), Optional.empty(), Optional.empty());
        assertThat(ada.presentation()).contains("Asking the router");

        ada.reach = new HostReachability(
                false,
                Optional.of(new RouterMapping(outside, "It is mapped.")),
                false,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty());
        assertThat(ada.presentation()).contains("It is mapped.", "evenstep://203.0.113.7:7420/K7QM2", "Q leave");

        ada.reach = new HostReachability(
                false,
                Optional.of(new RouterMapping(Optional.empty(), "It lapsed.")),
                false,
                Optional.of("No LAN."),
                List.of(),
                Optional.empty(),
                Optional.empty());
        assertThat(ada.presentation())
                .contains("It lapsed.", "No LAN.", "evenstep://127.0.0.1:7420/K7QM2")
                .doesNotContain("203.0.113.7");
    }

    @Test
    void aCameraReadsTheWebLinkOffANarrowAndAWideLobby() throws Exception {
        String link = "http://192.168.100.200:17420/#K7QM2-ABCDEFGH23456777";
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        ada.reach = new HostReachability(
                false, Optional.empty(), false, Optional.empty(), List.of(link), Optional.empty(), Optional.empty());
        var room = room(Simulation.of(Blocks.TYPE), ada, new Desk<>(Blocks.TYPE, "Bob"));

        assertThat(ada.presentation()).contains(link, "could listen", "2 seated");
        assertThat(scan(ada.presentation())).isEqualTo(link);
        assertThat(ada.presentation(120, 30)).contains(link, "could listen", "Bob");
        assertThat(scan(ada.presentation(120, 30))).isEqualTo(link);
        assertThat(ada.presentation(50, 30)).contains("could listen.");

        type(room, ada, "c");
        assertThat(ada.presentation()).contains(link, "could listen", "Bob", "C QR code");
        assertThat(ada.presentation(50, 30)).contains("could listen.");
    }

    /** Reads the half-blocks as a picture, of four pixels to a square. */
    private static String scan(String screen) throws Exception {
        List<String> rows = screen.lines().toList();
        int width = 4 * rows.get(0).length();
        var pixels = new int[width * 8 * rows.size()];
        for (int i = 0; i < pixels.length; i++) {
            String row = rows.get(i / width / 8);
            String dark = i / width % 8 < 4 ? "▀█" : "▄█";
            pixels[i] = i % width / 4 < row.length() && dark.indexOf(row.charAt(i % width / 4)) >= 0 ? 0 : 0xffffff;
        }
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(new RGBLuminanceSource(width, 8 * rows.size(), pixels))))
                .getText();
    }

    @Test
    void anAnnouncedRoomIsNotCalledPrivateAndCanStillBeLocked() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var room = room(Simulation.of(Blocks.TYPE), ada, new Desk<>(Blocks.TYPE, "Bob"));
        assertThat(ada.presentation()).contains("private:");

        ada.reach = new HostReachability(
                false, Optional.empty(), true, Optional.empty(), List.of(), Optional.empty(), Optional.empty());
        assertThat(ada.presentation())
                .contains("announced: for all on your network")
                .doesNotContain("private");

        type(room, ada, "a");
        assertThat(ada.presentation()).contains("locked:");
    }

    @Test
    void onlyTheOwnerChangesTheRulesAndNeverToOneThatUnseatsAPlayer() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var bob = new Desk<>(Blocks.TYPE, "Bob");
        var room = room(Simulation.of(Blocks.TYPE), ada, bob);
        type(room, bob, "r");
        type(room, ada, "m", "p", "r", "r", "r");
        assertThat(bob.presentation()).contains("switch · 2 seats · lockstep · fills in late input");

        type(room, ada, "r");
        assertThat(bob.presentation()).contains("royale · 2 seats · authoritative");

        type(room, ada, "m", "p", "r");
        assertThat(bob.presentation()).contains("garbage · 2 seats · rollback · waits for late input");
    }

    @Test
    void theOwnerGrowsARoyaleToAHundredSeatsAndFillsThemWithBots() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var bob = new Desk<>(Blocks.TYPE, "Bob");
        var room = room(Simulation.of(Blocks.TYPE), ada, bob);
        type(room, ada, "r", "r", "r", "r");
        type(room, ada, Collections.nCopies(10, "]").toArray(String[]::new));
        assertThat(ada.presentation())
                .contains("royale · 100 seats", "2 seated, 0 ready, 98 free", "evenstep://", "── Chat");
        bob.type("\u001b[A");
        assertThat(bob.presentation()).contains("›100 free").doesNotContain("Ada");

        type(room, ada, "b", "-");
        assertThat(bob.presentation()).contains("99 seats", "0 free, and 97 bots");
        type(room, ada, "r");
        assertThat(bob.presentation()).contains("garbage · 2 seats · rollback");
    }

    @Test
    void aRoyaleIsAimedLostWatchedRankedAndPlayedAgain() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var bob = new Desk<>(Blocks.TYPE, "Bob");
        var cy = new Desk<>(Blocks.TYPE, "Cy");
        var room = room(
                Simulation.of(Blocks.TYPE)
                        .rules(rules -> Blocks.TYPE.rules("royale").withSeats(3))
                        .player(2, cy::setUp),
                ada,
                bob);
        cy.sit(room.player(2));
        type(room, cy, "\r");
        play(room, ada, bob);
        assertThat(ada.presentation()).contains("3 of 3 left", "›1 random");
        type(room, ada, "4");
        assertThat(ada.presentation()).contains("›4 badges");
        String other = ada.presentation().contains("pick ►Bob") ? "Cy" : "Bob";
        type(room, ada, "d");
        assertThat(ada.presentation()).contains("›A D pick ►" + other);

        ada.presentation();
        type(room, ada, " ".repeat(30));
        assertThat(ada.presentation()).contains("│  You came 3rd  │");
        room.runFor(Duration.ofSeconds(3));
        assertThat(ada.presentation()).contains("2 of 3 left", "Watching ", "T chat");
        for (int columns = 20; columns < 260; columns += 17) {
            assertThat(bob.presentation(columns, columns / 4)).containsAnyOf("2 of 3 left", "Enlarge");
        }

        type(room, cy, " ".repeat(30), "");
        assertThat(ada.presentation())
                .contains("Bob wins · You came 3rd")
                .containsPattern("(?s)1st +Bob.*2nd +Cy.*› +3rd +Ada");
        List.of(ada, bob, cy).forEach(desk -> type(room, desk, "r"));
        type(room, ada, "");
        assertThat(ada.presentation()).contains("3 of 3 left").doesNotContain("You came");
    }

    @Test
    void aServersRoomCanBeListedAndOutlivesItsOwner() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var bob = new Desk<>(Blocks.TYPE, "Bob");
        var room = room(Simulation.of(Blocks.TYPE), ada, bob);
        type(room, bob, "a");
        type(room, ada, "a");
        assertThat(bob.presentation())
                .as("a room in a player's process has no list")
                .contains("Room  K7QM2   locked");
        type(room, ada, "q");
        assertThat(ada.presentation()).contains("Close the room?");

        ada.sit(room.player(0), RoomEntry.Role.CREATOR);
        type(room, ada, "a", "a");
        assertThat(bob.presentation()).contains("Room  K7QM2   listed");
        type(room, ada, "q");
        assertThat(ada.presentation()).doesNotContain("Close the room?");
    }

    @Test
    void theOwnerMovesBenchesAndKicks() {
        var ada = new Desk<>(Bomber.TYPE, "Ada");
        var bob = new Desk<>(Bomber.TYPE, "Bob");
        var room = room(Simulation.of(Bomber.TYPE), ada, bob);
        type(room, ada, "+", DOWN + RIGHT);
        assertThat(bob.presentation()).contains("2 free", "3 Bob (you)");
        type(room, ada, "w");
        assertThat(bob.presentation()).contains("3 free", "Watching (1):  Bob (you)");
        type(room, ada, DOWN + "w");
        assertThat(bob.presentation()).contains("2 Bob (you)");

        type(room, ada, DOWN + DOWN + "k");
        assertThat(ada.presentation()).contains("Remove Bob?");
        type(room, ada, "y");
        assertThat(room.player(1).net().refusal().map(Refusal::reason)).contains(Refusal.Reason.KICKED);
    }

    @Test
    void aLateJoinerGoesStraightIntoTheMatchUnderItsOwnName() {
        var ada = new Desk<>(Bomber.TYPE, "Ada");
        var bob = new Desk<>(Bomber.TYPE, "Bob");
        var eve = new Desk<>(Bomber.TYPE, "Eve");
        var room = room(Simulation.of(Bomber.TYPE).players(3).freeSeats(1), ada, bob);
        play(room, ada, bob);
        assertThat(ada.presentation()).contains("Seat 3 away");

        eve.sit(room.join(eve::setUp));
        room.runFor(Duration.ofSeconds(2));
        assertThat(eve.presentation()).contains("Round 1", "ME ○○○ Eve next round");
        assertThat(ada.presentation()).contains("03 ○○○ Eve");
        for (Desk<Bomber> desk : List.of(ada, bob)) {
            assertThat(desk.presentation(44, 7))
                    .as("the view follows the player")
                    .containsPattern("ME(?! ○)");
        }
        for (int size = 1; size < 30; size++) {
            assertThat(ada.presentation(size, size).split("\n", -1)).hasSize(size);
        }
    }

    @Test
    void anOutageIsExplainedOnBothSidesAndBanksNoKeys() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var bob = new Desk<>(Blocks.TYPE, "Bob");
        var room = room(Simulation.of(Blocks.TYPE), ada, bob);
        play(room, ada, bob);
        room.player(1).outage(Duration.ofSeconds(5), Direction.BOTH);
        room.runFor(Duration.ofSeconds(4));
        assertThat(ada.presentation()).contains("Waiting for Bob");
        assertThat(bob.presentation()).contains("Reconnecting…");

        bob.type("   ");
        room.runUntilTick(400);
        assertThat(room.player(0).game().board(1).score()).isZero();
        type(room, bob, " ");
        assertThat(room.player(0).game().board(1).score()).isPositive();
    }

    @Test
    void theResultHasChatAndWaitsForBothToWantARematch() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var bob = new Desk<>(Blocks.TYPE, "Bob");
        var room = room(Simulation.of(Blocks.TYPE).rules(rules -> rules.withTickLimit(200)), ada, bob);
        play(room, ada, bob);
        room.runUntil(() ->
                Stream.of(ada.presentation(), bob.presentation()).allMatch(screen -> screen.contains("Time is up")));
        room.runFor(MOMENT);

        type(room, bob, "tgg\r", "r");
        assertThat(ada.presentation()).contains("Bob: gg", "Bob wants a rematch.");
    }

    @Test
    void theInputDelayChangesMidMatch() {
        var ada = new Desk<>(Blocks.TYPE, "Ada");
        var bob = new Desk<>(Blocks.TYPE, "Bob");
        var room = room(Simulation.of(Blocks.TYPE), ada, bob);
        play(room, ada, bob);
        int before = room.player(1).stats().delay();

        type(room, bob, "++++++-", "", "");
        assertThat(bob.presentation()).contains("delay " + (before + 5) + "  rollback");
        bob.type("0");
        room.runFor(Duration.ofSeconds(20));
        assertThat(room.player(1).stats().delay()).isLessThanOrEqualTo(before);
    }
}
