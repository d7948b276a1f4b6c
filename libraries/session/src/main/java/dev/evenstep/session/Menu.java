package dev.evenstep.session;

import static java.util.Objects.requireNonNull;

import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Listing;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Text;
import dev.evenstep.Variant;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The choices that lead into a room. They outlast each visit and each failure, so nothing is typed twice. */
public final class Menu {
    private static final int INVITE_CHARACTERS = 400;

    /** Something to choose, to type or to ask for. */
    public enum Field {
        INVITE(Phrase.INVITE),
        SERVER(Phrase.SERVER),
        GAME(Phrase.GAME),
        RULE(Phrase.RULE),
        PLAYERS(Phrase.PLAYERS),
        BOTS(Phrase.BOTS),
        ACCESS(Phrase.ACCESS),
        NAME(Phrase.NAME),
        /** Leads to a {@link #search}. */
        NEARBY(Phrase.NEARBY),
        DIRECT(OptIn.DIRECT),
        UPNP(OptIn.UPNP),
        LAN(OptIn.LAN),
        /** It is offered once the menu has a server. */
        FALLBACK(OptIn.FALLBACK);

        private final Phrase title;
        private final @Nullable OptIn optIn;

        Field(Phrase title) {
            this.title = title;
            optIn = null;
        }

        Field(OptIn optIn) {
            title = optIn.title;
            this.optIn = optIn;
        }

        /** The one that this field turns on and off, if any. */
        public Optional<OptIn> optIn() {
            return Optional.ofNullable(optIn);
        }

        public String title() {
            return title.text();
        }
    }

    private final List<GameType<?>> games;
    private final Network network;
    private final OptIns optIns;
    private final Supplier<LanSearch> lan;
    private final TypedLine name = new TypedLine(Limits.NAME_CHARACTERS);
    private final TypedLine invite = new TypedLine(INVITE_CHARACTERS);
    private final TypedLine server = new TypedLine(INVITE_CHARACTERS);
    private final Set<WayToPlay> ways = EnumSet.allOf(WayToPlay.class);
    private final Set<Field> hidden = EnumSet.noneOf(Field.class);
    private CreateKey createKey = CreateKey.NONE;
    private String keyAdvice = "";
    private @Nullable Rules usualRules;
    private boolean listed;
    private @Nullable RoomList rooms;
    private @Nullable LanSearch search;
    private WayToPlay way;
    private GameType<?> game;
    private String rule = "";
    private int players = 2;
    private int bots;
    private String message = "";
    private String messageTitle = "";
    private @Nullable FutureTask<Outcome> opening;

    /** What a start led to: a way in, or rooms to choose from, or neither if the server lists none. */
    private record Outcome(
            @Nullable RoomEntry<?> roomEntry, @Nullable RoomList rooms) {
        Outcome(RoomEntry<?> roomEntry) {
            this(roomEntry, null);
        }
    }

    /**  {@code lan} is called only when the person asks for a search. */
    public Menu(List<GameType<?>> games, Network network, OptIns optIns, Supplier<LanSearch> lan) {
        this.games = games;
        this.network = network;
        this.optIns = optIns;
        this.lan = lan;
        game = games.get(0);
        way = ways().get(0);
    }

    /** Fills in the server to offer, and gives the key with which to create rooms. */
    public void server(Optional<ServerAddress> address, CreateKey key) {
        address.ifPresent(known -> server.type(known.toString()));
        createKey = key;
    }

    /** Adds a sentence on how to give a key to a server's refusal to create a room. */
    public void keyAdvice(String advice) {
        keyAdvice = advice;
    }

    /** For a menu of one game: it offers these rules, and keeps of them whatever it does not ask about. */
    public void usualRules(Rules rules) {
        usualRules = games.get(0).info().check(rules);
        rule = rules.variant();
        players = rules.seats();
        bots = rules.views().bots();
    }

    /** Neither offers these nor acts on them. */
    public void hide(Field... fields) {
        hidden.addAll(List.of(fields));
    }

    public void hide(WayToPlay unwanted) {
        ways.remove(unwanted);
    }

    /** Those in which at least one of the games can be played. */
    public List<WayToPlay> ways() {
        return ways.stream()
                .filter(one -> games.stream().anyMatch(type -> !one.rules(type).isEmpty()))
                .toList();
    }

    public List<GameType<?>> games() {
        return games;
    }

    public OptIns optIns() {
        return optIns;
    }

    public WayToPlay way() {
        return way;
    }

    public void way(WayToPlay next) {
        way = next;
        message = "";
    }

    /** What to ask, in order. With only one game, that leaves out whatever has only one answer. */
    public List<Field> fields() {
        return fieldsOfWay().stream()
                .filter(field -> !hidden.contains(field) && (games.size() > 1 || hasChoice(field)))
                .filter(field -> field != Field.FALLBACK || !server.text().isBlank())
                .toList();
    }

    private boolean hasChoice(Field field) {
        return switch (field) {
            case GAME -> false;
            case RULE -> way.rules(game()).size() > 1;
            case PLAYERS -> way.rules(game()).stream().anyMatch(one -> one.minSeats() < one.maxSeats());
            case BOTS -> game().hasBot();
            default -> true;
        };
    }

    private List<Field> fieldsOfWay() {
        return switch (way) {
            case SOLO -> List.of(Field.GAME, Field.RULE, Field.NAME);
            case BOTS, TWO -> List.of(Field.GAME, Field.RULE, Field.PLAYERS, Field.NAME);
            case HOST ->
                List.of(
                        Field.GAME,
                        Field.RULE,
                        Field.PLAYERS,
                        Field.BOTS,
                        Field.NAME,
                        Field.UPNP,
                        Field.LAN,
                        Field.FALLBACK);
            case CREATE ->
                List.of(
                        Field.SERVER,
                        Field.GAME,
                        Field.RULE,
                        Field.PLAYERS,
                        Field.BOTS,
                        Field.ACCESS,
                        Field.NAME,
                        Field.DIRECT);
            case BROWSE -> List.of(Field.SERVER, Field.NAME, Field.DIRECT);
            case JOIN -> List.of(Field.INVITE, Field.NAME, Field.NEARBY, Field.DIRECT);
        };
    }

    /** Empty for a field that is chosen rather than typed. */
    public Optional<TypedLine> draft(Field field) {
        return switch (field) {
            case NAME -> Optional.of(name);
            case INVITE -> Optional.of(invite);
            case SERVER -> Optional.of(server);
            default -> Optional.empty();
        };
    }

    public String value(Field field) {
        return switch (field) {
            case INVITE -> invite.text();
            case SERVER -> server.text();
            case ACCESS -> listed ? Phrase.LISTED.text() : Phrase.PRIVATE.text();
            case GAME -> game().info().name();
            case RULE -> rule().name();
            case PLAYERS -> Integer.toString(players());
            case BOTS -> Integer.toString(bots());
            case NAME -> name.text();
            case NEARBY -> Phrase.SEARCH_LAN.text();
            case DIRECT, UPNP, LAN, FALLBACK -> optIns.text(field.optIn().orElseThrow());
        };
    }

    public void change(Field field, int steps) {
        switch (field) {
            case GAME -> game = ChoiceCycle.step(possibleGames(), game(), steps);
            case RULE -> {
                rule = ChoiceCycle.step(way.rules(game()), rule(), steps).name();
                // A rule that is made for a crowd is offered with one.
                players = game().rules(rule).mode().hasViews() && rule().maxSeats() > Limits.LOCAL_SEATS
                        ? rule().maxSeats()
                        : players;
            }
            case PLAYERS -> players = players() + steps;
            case BOTS -> bots = Math.floorMod(bots() + steps, players());
            case ACCESS -> listed = !listed;
            case DIRECT, UPNP, LAN, FALLBACK -> {
                message = "";
                optIns.toggle(field.optIn().orElseThrow());
            }
            case INVITE, SERVER, NAME, NEARBY -> {}
        }
    }

    /** The member's own choices, with which to enter the room. */
    public Options options() {
        return new Options().name(name.text()).direct(isChosen(Field.DIRECT));
    }

    private boolean isChosen(Field optIn) {
        return fields().contains(optIn) && optIns.isOn(optIn.optIn().orElseThrow());
    }

    private List<GameType<?>> possibleGames() {
        return games.stream().filter(type -> !way.rules(type).isEmpty()).toList();
    }

    /** What was chosen, or the nearest that this way allows. So it is with the other choices. */
    public GameType<?> game() {
        return possibleGames().contains(game) ? game : possibleGames().get(0);
    }

    private Variant rule() {
        List<Variant> rules = way.rules(game());
        return rules.stream().filter(one -> one.name().equals(rule)).findFirst().orElse(rules.get(0));
    }

    private int players() {
        return Math.max(rule().minSeats(), Math.min(players, rule().maxSeats()));
    }

    private int bots() {
        return game().hasBot() ? Math.max(0, Math.min(bots, players() - 1)) : 0;
    }

    /** How many will share the keyboard. */
    public int people() {
        return way.people;
    }

    /** Why the last try failed, or the last room was lost; often empty. */
    public String message() {
        return message;
    }

    /** A heading for the message of a try that failed. */
    public String messageTitle() {
        return messageTitle;
    }

    public void message(String text) {
        message = Text.clean(text, 1000);
    }

    /** Acts on the choices without blocking. What comes of it is then given by {@link #poll}, or is the message. */
    public void start() {
        if (search != null) {
            Optional<Invite> picked = requireNonNull(rooms).invite();
            if (picked.isEmpty()) {
                return;
            }
            // It stays in the form, as a way back into the room.
            invite.replace(picked.get().toString());
        }
        message = "";
        opening = new FutureTask<>(errand());
        if (way == WayToPlay.JOIN || way == WayToPlay.CREATE || way == WayToPlay.BROWSE) {
            var thread = new Thread(opening, "evenstep-menu");
            thread.setDaemon(true);
            thread.start();
        } else {
            opening.run();
        }
    }

    /** Reads the choices now, since the errand may run on another thread. */
    private Callable<Outcome> errand() {
        GameType<?> type = game();
        Rules usual = usualRules == null ? type.rules(rule().name()) : usualRules;
        Rules rules = new RuleChanger(type.info()).change(usual, rule(), players());
        int botSeats = bots();
        boolean list = listed;
        String address = server.text();
        String text = rooms().flatMap(RoomList::invite).map(Invite::toString).orElse(invite.text());
        Network hosting = network.withUpnp(isChosen(Field.UPNP)).withLan(isChosen(Field.LAN));
        boolean fallsBack = isChosen(Field.FALLBACK);
        Callable<Outcome> join = () -> new Outcome(RoomEntry.join(games, resolve(text, address), network));
        return switch (way) {
            case SOLO, BOTS, TWO -> () -> new Outcome(RoomEntry.local(type, rules, way.people));
            case HOST ->
                () -> new Outcome(RoomEntry.host(
                        type, rules, botSeats, false, fallsBack ? withFallback(hosting, address) : hosting));
            case JOIN -> join;
            case CREATE ->
                () -> {
                    var createRequest = createKey.createRequest(ServerAddress.parse(address), list);
                    return new Outcome(RoomEntry.create(createRequest, type, rules, botSeats, false, network));
                };
            case BROWSE -> rooms == null ? () -> browse(ServerAddress.parse(address)) : join;
        };
    }

    private Network withFallback(Network hosting, String address) {
        ServerAddress fallback = ServerAddress.parse(address);
        RoomEntry.CreateRequest keyed = createKey.createRequest(fallback, false);
        return hosting.withFallback(keyed.server(), keyed.key());
    }

    private static Invite resolve(String text, String server) {
        return Invite.bareCode(text)
                .filter(code -> !server.isBlank())
                .map(code -> ServerAddress.parse(server).invite(code))
                .orElseGet(() -> Invite.parse(text));
    }

    private Outcome browse(ServerAddress address) throws RefusedException {
        List<Listing> found = Evenstep.browse(address, network);
        return new Outcome(null, found.isEmpty() ? null : RoomList.listed(address, found));
    }

    /** Lists the rooms that are announced on the local network, until one is joined or {@link #forgetRooms}. */
    public void search() {
        forgetRooms();
        search = lan.get();
        rooms = RoomList.nearby();
    }

    /** How the search is going; empty if there is none. */
    public String searchStatus() {
        if (search == null) {
            return "";
        }
        return search.failure()
                .get()
                .orElse(
                        requireNonNull(rooms).rooms().isEmpty()
                                ? Phrase.SEARCHING_LAN.text(OptIn.LAN.title.text())
                                : Phrase.STILL_SEARCHING_LAN.text());
    }

    public boolean isSearching() {
        return search != null;
    }

    /** The rooms that browsing or searching has found. While there are any, {@link #start} joins the one that is picked. */
    public Optional<RoomList> rooms() {
        return Optional.ofNullable(rooms);
    }

    public void forgetRooms() {
        rooms = null;
        message = "";
        if (search != null) {
            search.stop().run();
            search = null;
        }
    }

    public boolean isBusy() {
        return opening != null;
    }

    public void cancel() {
        if (opening != null) {
            opening.cancel(true);
            opening = null;
        }
    }

    /** Gives the way in, once, when it is known. */
    public Optional<RoomEntry<?>> poll() {
        if (search != null) {
            requireNonNull(rooms)
                    .show(search.rooms().get().stream()
                            .map(RoomList.Room::nearby)
                            .toList());
        }
        FutureTask<Outcome> task = opening;
        if (task != null && task.isDone()) {
            opening = null;
            try {
                Outcome outcome = task.get();
                forgetRooms();
                rooms = outcome.rooms();
                messageTitle = Phrase.NOBODY_HERE.text();
                message = outcome.roomEntry() == null && rooms == null ? Phrase.NO_ROOM_LISTED.text() : "";
                return Optional.ofNullable(outcome.roomEntry());
            } catch (ExecutionException e) {
                messageTitle = e.getCause() instanceof RefusedException refused
                        ? Wording.title(refused.refusal().reason())
                        : Phrase.CHECK_ENTRY.text();
                message(requireNonNull(e.getCause()).getMessage() + " " + advice(e));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return Optional.empty();
    }

    private String advice(ExecutionException failure) {
        return way == WayToPlay.CREATE
                        && failure.getCause() instanceof RefusedException refused
                        && refused.refusal().reason() == Refusal.Reason.UNAUTHORISED
                ? keyAdvice
                : "";
    }
}
