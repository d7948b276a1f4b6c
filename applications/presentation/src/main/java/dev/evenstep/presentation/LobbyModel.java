package dev.evenstep.presentation;

import dev.evenstep.Late;
import dev.evenstep.Lobby;
import dev.evenstep.Lobby.Member;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.presentation.Message.Choice;
import dev.evenstep.session.LobbyOwnerActions;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a lobby lists, says and lets its owner change, for a client to lay out. */
public final class LobbyModel {
    /** So many free seats in a row get a line each. More share one. */
    private static final int MAX_FREE_SEATS_LISTED = 4;

    /** A line of the list of who is here. */
    public sealed interface Row {}

    /** A member on one of its seats, or watching. */
    public record MemberRow(int seat, int member) implements Row {
        private static final int NO_SEAT = -1;

        public boolean isSeated() {
            return seat != NO_SEAT;
        }
    }

    /** Seats that no member has. {@code number} is empty if they are several. */
    public record VacantRow(String number, String text) implements Row {
        private static VacantRow of(int from, int to, String text) {
            return new VacantRow(to - from == 1 ? Integer.toString(to) : "", text);
        }
    }

    /** One of the room's settings. {@code step} moves that many choices on, or back. */
    public record Setting(String title, Supplier<String> value, IntConsumer step, BooleanSupplier enabled) {}

    private final RoomSession<?> roomSession;
    private final LobbyOwnerActions ownerActions;
    private @Nullable MemberRow asked;

    public LobbyModel(RoomSession<?> roomSession) {
        this.roomSession = roomSession;
        ownerActions = new LobbyOwnerActions(roomSession.net(), roomSession.game());
    }

    private Lobby lobby() {
        return roomSession.lobby();
    }

    private Rules rules() {
        return lobby().rules();
    }

    private boolean isInMatch() {
        return roomSession.stage() == RoomSession.Stage.MATCH;
    }

    /** The seats in order, and then the spectators. */
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        int next = 0;
        for (MemberRow row : seatedRows()) {
            addFree(rows, next, row.seat());
            rows.add(row);
            next = row.seat() + 1;
        }
        int seats = rules().memberSeats();
        addFree(rows, next, seats);
        int bots = rules().views().bots();
        if (bots > 0) {
            rows.add(VacantRow.of(seats, seats + bots, bots == 1 ? "A bot" : bots + " bots"));
        }
        lobby().members().stream()
                .filter(Member::isSpectator)
                .forEach(member -> rows.add(new MemberRow(MemberRow.NO_SEAT, member.id())));
        return rows;
    }

    private List<MemberRow> seatedRows() {
        Stream<MemberRow> seated = lobby().members().stream()
                .flatMap(member -> member.seats().stream().map(seat -> new MemberRow(seat, member.id())));
        return seated.sorted(Comparator.comparingInt(MemberRow::seat)).toList();
    }

    private static void addFree(List<Row> rows, int from, int to) {
        if (to - from > MAX_FREE_SEATS_LISTED) {
            rows.add(VacantRow.of(from, to, (to - from) + " free seats"));
            return;
        }
        for (int seat = from; seat < to; seat++) {
            rows.add(VacantRow.of(seat, seat + 1, "Free seat"));
        }
    }

    private Optional<Member> member(MemberRow row) {
        return lobby().member(row.member());
    }

    public String name(MemberRow row) {
        return row.isSeated()
                ? lobby().players().get(row.seat())
                : member(row).map(Member::name).orElse("");
    }

    /** Marks this member and the owner, each on its first seat. */
    public String role(MemberRow row) {
        if (member(row)
                .filter(member -> member.seats().indexOf(row.seat()) <= 0)
                .isEmpty()) {
            return "";
        }
        boolean me =
                roomSession.net().me().filter(own -> own.id() == row.member()).isPresent();
        return row.member() != lobby().owner() ? (me ? "you" : "") : me ? "you, owner" : "owner";
    }

    public String ping(MemberRow row) {
        return member(row).map(member -> member.pingMillis() + " ms").orElse("");
    }

    /** One of: offline, watching, playing, ready and not ready. */
    public String state(MemberRow row) {
        return member(row).map(this::state).orElse("");
    }

    private String state(Member member) {
        if (!member.online()) {
            return "offline";
        } else if (member.isSpectator()) {
            return "watching";
        }
        return isInMatch() ? "playing" : member.ready() ? "ready" : "not ready";
    }

    /** Opens the owner's {@link #question} of what to do with that member. */
    public void askAbout(MemberRow row) {
        asked = row;
    }

    public void dropQuestion() {
        asked = null;
    }

    public Optional<Message> question() {
        if (asked != null && !(roomSession.net().isOwner() && rows().contains(asked))) {
            dropQuestion();
        }
        return Optional.ofNullable(asked).flatMap(row -> member(row).map(member -> question(row, member)));
    }

    private Message question(MemberRow row, Member member) {
        var choices = new ArrayList<>(List.of(new Choice("Cancel", () -> {})));
        int seats = rules().memberSeats();
        if (row.isSeated() && seats > 1) {
            choices.add(new Choice("Next seat", () -> ownerActions.swap(row.seat(), (row.seat() + 1) % seats)));
        }
        if (!member.isSpectator() || !lobby().isFull()) {
            choices.add(new Choice(
                    member.isSpectator() ? "Give a seat" : "Send to watch", () -> ownerActions.toggleWatching(member)));
        }
        if (member.id() != lobby().owner()) {
            choices.add(new Choice("Kick", () -> roomSession.net().kick(member.id())));
        }
        choices.replaceAll(choice -> choice.after(this::dropQuestion));
        return new Message(
                Message.Kind.ASKED, member.name(), row.isSeated() ? "Seat " + (row.seat() + 1) : "Watching", choices);
    }

    public List<Setting> settings() {
        BooleanSupplier mayRule = () -> roomSession.net().isOwner() && !isInMatch();
        return List.of(
                new Setting("Rule", () -> rules().variant(), ownerActions::stepRule, mayRule),
                new Setting("Seats", () -> Integer.toString(rules().seats()), ownerActions::addSeats, mayRule),
                new Setting("Bots", () -> Integer.toString(ownerActions.bots()), this::addBots, mayRule),
                new Setting("Mode", () -> Text.slug(rules().mode()), ownerActions::stepMode, mayRule),
                new Setting(
                        "Late input",
                        () -> rules().late() == Late.WAIT ? "is waited for" : "is filled in",
                        steps -> ownerActions.nextLatePolicy(),
                        () -> mayRule.getAsBoolean() && !rules().mode().hasViews()),
                new Setting(
                        "Spectators",
                        () -> Wording.spectators(rules().spectators()),
                        ownerActions::stepSpectators,
                        mayRule),
                new Setting(
                        "Access",
                        () -> Text.slug(lobby().access()),
                        steps -> ownerActions.stepAccess(!roomSession.isHost(), steps),
                        roomSession.net()::isOwner));
    }

    private void addBots(int more) {
        if (!ownerActions.addBots(more)) {
            roomSession.announce(
                    "In this mode, bots are chosen before the room opens. Authoritative mode takes them at any time.");
        }
    }

    /** Whether this member may start the match now, though seats are free. */
    public boolean canStartShort() {
        return roomSession.net().isOwner() && !isInMatch() && ownerActions.canStartShort();
    }

    /** The news, or else what the room waits for. */
    public String prompt() {
        if (!roomSession.notice().isEmpty()) {
            return roomSession.notice();
        } else if (isInMatch()) {
            return roomSession.isPaused() ? "The match is paused." : "The match goes on meanwhile.";
        } else if (canStartShort()) {
            return "All are ready. Wait for more, or start with free seats.";
        } else if (roomSession.hasLostReadyMark()) {
            return "The room has changed since you were ready. Get ready again.";
        }
        return "The match starts when every seat is taken and ready.";
    }
}
