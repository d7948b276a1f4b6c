package dev.evenstep.session;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Lobby;
import dev.evenstep.Lobby.Member;
import dev.evenstep.Rules;
import dev.evenstep.session.Message.Choice;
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

    /** What a member is doing. */
    public enum MemberState {
        OFFLINE(Phrase.IS_OFFLINE),
        WATCHING(Phrase.IS_WATCHING),
        PLAYING(Phrase.IS_PLAYING),
        READY(Phrase.IS_READY),
        NOT_READY(Phrase.IS_NOT_READY);

        private final Phrase phrase;

        MemberState(Phrase phrase) {
            this.phrase = phrase;
        }

        public String text() {
            return phrase.text();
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
            rows.add(VacantRow.of(seats, seats + bots, bots == 1 ? Phrase.A_BOT.text() : Phrase.MANY_BOTS.text(bots)));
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
            rows.add(VacantRow.of(from, to, Phrase.MANY_FREE_SEATS.text(to - from)));
            return;
        }
        for (int seat = from; seat < to; seat++) {
            rows.add(VacantRow.of(seat, seat + 1, Phrase.FREE_SEAT.text()));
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
        return row.member() != lobby().owner()
                ? (me ? Phrase.IS_YOU.text() : "")
                : me ? Phrase.IS_YOU_AND_OWNER.text() : Phrase.IS_OWNER.text();
    }

    public String ping(MemberRow row) {
        return member(row)
                .map(member -> Phrase.MILLISECONDS.text(member.pingMillis()))
                .orElse("");
    }

    public MemberState state(MemberRow row) {
        return member(row).map(this::state).orElse(MemberState.OFFLINE);
    }

    private MemberState state(Member member) {
        if (!member.online()) {
            return MemberState.OFFLINE;
        } else if (member.isSpectator()) {
            return MemberState.WATCHING;
        }
        return isInMatch() ? MemberState.PLAYING : member.ready() ? MemberState.READY : MemberState.NOT_READY;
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
        var choices = new ArrayList<>(List.of(new Choice(Phrase.CANCEL.text(), () -> {})));
        int seats = rules().memberSeats();
        if (row.isSeated() && seats > 1) {
            choices.add(new Choice(
                    Phrase.NEXT_SEAT.text(), () -> ownerActions.swap(row.seat(), (row.seat() + 1) % seats)));
        }
        if (!member.isSpectator() || !lobby().isFull()) {
            choices.add(new Choice(
                    member.isSpectator() ? Phrase.GIVE_SEAT.text() : Phrase.SEND_TO_WATCH.text(),
                    () -> ownerActions.toggleWatching(member)));
        }
        if (member.id() != lobby().owner()) {
            choices.add(new Choice(Phrase.KICK.text(), () -> roomSession.net().kick(member.id())));
        }
        choices.replaceAll(choice -> choice.after(this::dropQuestion));
        return new Message(
                Message.Kind.ASKED,
                member.name(),
                row.isSeated() ? Phrase.SEAT_NUMBER.text(row.seat() + 1) : Phrase.WATCHING.text(),
                choices);
    }

    /** Leaves out those for which the game has only one value. */
    public List<Setting> settings() {
        GameInfo game = roomSession.game();
        BooleanSupplier mayRule = () -> roomSession.net().isOwner() && !isInMatch();
        var settings = new ArrayList<Setting>();
        if (game.variants().size() > 1) {
            settings.add(new Setting(Phrase.RULE.text(), () -> rules().variant(), ownerActions::stepRule, mayRule));
        }
        if (game.variants().size() > 1
                || game.variants().get(0).minSeats() < game.variants().get(0).maxSeats()) {
            settings.add(new Setting(
                    Phrase.SEATS.text(), () -> Integer.toString(rules().seats()), ownerActions::addSeats, mayRule));
        }
        if (roomSession.hasBot()) {
            settings.add(new Setting(
                    Phrase.BOTS.text(), () -> Integer.toString(ownerActions.bots()), this::addBots, mayRule));
        }
        if (game.modes().size() > 1) {
            settings.add(new Setting(
                    Phrase.MODE.text(), () -> Wording.mode(rules().mode()), ownerActions::stepMode, mayRule));
        }
        settings.add(new Setting(
                Phrase.LATE_INPUT.text(),
                () -> (rules().late() == Late.WAIT ? Phrase.LATE_WAIT : Phrase.LATE_FILL).text(),
                steps -> ownerActions.nextLatePolicy(),
                () -> mayRule.getAsBoolean() && !rules().mode().hasViews()));
        settings.add(new Setting(
                Phrase.SPECTATORS.text(),
                () -> Wording.spectators(rules().spectators()),
                ownerActions::stepSpectators,
                mayRule));
        settings.add(new Setting(
                Phrase.ACCESS.text(),
                () -> Wording.access(lobby().access()),
                steps -> ownerActions.stepAccess(!roomSession.isHost(), steps),
                roomSession.net()::isOwner));
        return settings;
    }

    private void addBots(int more) {
        if (!ownerActions.addBots(more)) {
            roomSession.announce(Phrase.BOTS_ARE_FIXED.text());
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
            return roomSession.isPaused() ? Phrase.MATCH_IS_PAUSED.text() : Phrase.MATCH_GOES_ON.text();
        } else if (canStartShort()) {
            return Phrase.PROMPT_START_SHORT.text();
        } else if (roomSession.hasLostReadyMark()) {
            return Phrase.PROMPT_READY_AGAIN.text();
        }
        return Phrase.PROMPT_START.text();
    }
}
