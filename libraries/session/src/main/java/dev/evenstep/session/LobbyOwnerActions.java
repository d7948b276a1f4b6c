package dev.evenstep.session;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Rules;
import dev.evenstep.Variant;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The owner's changes to a room: its rules, who may come in, and who sits where. */
public final class LobbyOwnerActions {
    private static final List<Rules.Spectators> SPECTATOR_RULES = List.of(
            Rules.Spectators.DEFAULT,
            new Rules.Spectators(Limits.SPECTATORS, Duration.ofSeconds(30)),
            new Rules.Spectators(Limits.SPECTATORS, Duration.ofSeconds(Limits.SPECTATOR_DELAY_SECONDS)),
            new Rules.Spectators(0, Duration.ZERO));

    private final Netplay<?> net;
    private final GameInfo game;
    private final RuleChanger ruleChanger;
    /** How many seats each member had when it was sent to watch, so that a host gets its bots back. */
    private final Map<Integer, Integer> benched = new HashMap<>();

    private int maxOwnSeats;

    public LobbyOwnerActions(Netplay<?> net, GameInfo game) {
        this.net = net;
        this.game = game;
        ruleChanger = new RuleChanger(game);
    }

    private Lobby lobby() {
        return net.lobby().orElseThrow();
    }

    private int takenSeats() {
        return lobby().members().stream()
                .mapToInt(member -> member.seats().size())
                .sum();
    }

    public void nextRule() {
        stepRule(1);
    }

    /** Passes over the rules that have too few seats for those who are seated. */
    public void stepRule(int steps) {
        Rules rules = lobby().rules();
        List<Variant> possible = game.variants().stream()
                .filter(variant -> variant.maxSeats() >= takenSeats())
                .toList();
        Variant next = ChoiceCycle.step(possible, game.variant(rules.variant()), steps);
        net.rules(ruleChanger.change(rules, next, rules.seats()));
    }

    /** Adds or removes as many of {@code more} as the rule allows and are not taken. */
    public void addSeats(int more) {
        Rules rules = lobby().rules();
        Rules next =
                ruleChanger.change(rules, game.variant(rules.variant()), Math.max(rules.seats() + more, takenSeats()));
        if (!next.equals(rules)) {
            net.rules(next);
        }
    }

    /** In a mode with views, fills the free seats with the room's bots, or else frees the seats that they have. */
    public void toggleBots() {
        Rules rules = lobby().rules();
        if (rules.mode().hasViews()) {
            net.rules(rules.withBots(lobby().isFull() ? 0 : rules.seats() - takenSeats()));
        }
    }

    /** The room's own bots, and those that the owner's machine plays. */
    public int bots() {
        int ownerSeats = lobby().member(lobby().owner())
                .map(owner -> owner.seats().size())
                .orElse(0);
        return lobby().rules().views().bots() + Math.max(0, ownerSeats - 1);
    }

    /**
     * Gives free seats to bots, or frees theirs. Outside a mode with views the owner's machine plays them, and it can have
     * no more seats than it came with. Returns false if that is what stands in the way.
     */
    public boolean addBots(int more) {
        Rules rules = lobby().rules();
        List<Integer> own = net.me().orElseThrow().seats();
        maxOwnSeats = Math.max(maxOwnSeats, own.size());
        if (rules.mode().hasViews() && (more > 0 || rules.views().bots() > 0)) {
            int bots = Math.max(0, Math.min(rules.views().bots() + more, rules.seats() - takenSeats()));
            if (bots != rules.views().bots()) {
                net.rules(rules.withBots(bots));
            }
            return true;
        }
        List<Integer> seats = Stream.concat(own.stream(), freeSeats())
                .limit(Math.max(1, Math.min(own.size() + more, maxOwnSeats)))
                .toList();
        if (!own.isEmpty() && !seats.equals(own)) {
            net.assign(lobby().owner(), seats);
            return true;
        }
        return more < 0 || lobby().isFull();
    }

    private Stream<Integer> freeSeats() {
        return IntStream.range(0, lobby().rules().memberSeats())
                .filter(seat -> lobby().holderOf(seat).isEmpty())
                .boxed();
    }

    public void nextMode() {
        stepMode(1);
    }

    public void stepMode(int steps) {
        Rules rules = lobby().rules();
        net.rules(rules.withMode(ChoiceCycle.step(
                ruleChanger.modes(game.variant(rules.variant()), rules.seats()), rules.mode(), steps)));
    }

    /** A mode with views has only one policy. */
    public void nextLatePolicy() {
        Rules rules = lobby().rules();
        if (!rules.mode().hasViews()) {
            net.rules(rules.withLate(ChoiceCycle.step(List.of(Late.values()), rules.late(), 1)));
        }
    }

    /** Goes through: anyone may watch, they watch half a minute or two minutes late, and nobody may. */
    public void stepSpectators(int steps) {
        Rules rules = lobby().rules();
        List<Rules.Spectators> possible = SPECTATOR_RULES.stream()
                .filter(choice ->
                        choice.limit() > 0 || lobby().members().stream().noneMatch(Lobby.Member::isSpectator))
                .toList();
        net.rules(rules.withSpectators(
                possible.contains(rules.spectators())
                        ? ChoiceCycle.step(possible, rules.spectators(), steps)
                        : Rules.Spectators.DEFAULT));
    }

    public void nextAccess(boolean onServer) {
        stepAccess(onServer, 1);
    }

    /** Only a server has a list for the room to be on. */
    public void stepAccess(boolean onServer, int steps) {
        List<Lobby.Access> possible = Stream.of(Lobby.Access.values())
                .filter(access -> onServer || access != Lobby.Access.LISTED)
                .toList();
        net.access(ChoiceCycle.step(possible, lobby().access(), steps));
    }

    /** Whoever has one of the two seats gets the other. */
    public void swap(int seat, int other) {
        lobby().holderOf(seat)
                .ifPresent(member -> net.assign(
                        member.id(),
                        member.seats().stream()
                                .map(held -> held == seat ? other : held == other ? seat : held)
                                .toList()));
    }

    /** Sends a player to watch, or a spectator to a free seat if there is one. */
    public void toggleWatching(Lobby.Member member) {
        if (!member.isSpectator()) {
            benched.put(member.id(), member.seats().size());
            net.assign(member.id(), List.of());
        } else if (!lobby().isFull()) {
            net.assign(
                    member.id(),
                    freeSeats().limit(benched.getOrDefault(member.id(), 1)).toList());
        }
    }

    /** Whether the match could start now, though seats are free. */
    public boolean canStartShort() {
        Lobby lobby = lobby();
        return !lobby.isFull()
                && lobby.allReady()
                && takenSeats() + lobby.rules().views().bots()
                        >= game.variant(lobby.rules().variant()).minSeats();
    }
}
