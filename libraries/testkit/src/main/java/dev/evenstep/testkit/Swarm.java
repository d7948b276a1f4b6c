package dev.evenstep.testkit;

import dev.evenstep.Desync;
import dev.evenstep.Dice;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Late;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.Variant;
import dev.evenstep.testkit.Violation.Invariant;
import dev.evenstep.testkit.network.SimHost;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * Plays one match of misfortunes from a seed. The seed picks the players, the mode, the policy, the links and a schedule
 * of faults. The invariants are checked throughout; then the network heals, and everyone must play on and end alike.
 */
public final class Swarm<G extends Game> {
    private static final int SECONDS = 25;
    private static final int CROWD = 16;
    private static final int OUTLASTING_THE_ARCHIVE = 160;
    private static final Duration RECOVERY = Duration.ofSeconds(15);

    /** For a pause or a slow load that is still to come when the faults are healed. */
    private static final Duration LONGEST_STOP = Duration.ofSeconds(12);

    private static final List<Profile> LINKS =
            List.of(Profile.LAN, Profile.BROADBAND, Profile.WIFI, Profile.FAR, Profile.AWFUL, Profile.BURSTY);

    private static final Set<Ending.Reason> BY_DEPARTURE = Set.of(Ending.Reason.LEFT, Ending.Reason.PLAYER_LOST);

    /** What can befall a match. */
    public enum Fault {
        /** Nothing is delivered for a time. */
        OUTAGE,
        /** A render loop stands still. */
        FREEZE,
        /** A control connection is reset. */
        BROKEN_CONTROL,
        /** A member moves to another network. */
        NEW_ADDRESS,
        /** A firewall stops UDP, for a time that may outlast the match. */
        NO_UDP,
        /** A member's direct paths fail for a time. */
        NO_DIRECT_PATH,
        /** A link gets better or worse. */
        NEW_LINK,
        /** A process is killed, or its machine stops. */
        CRASH,
        /** A dead member's process is started again. */
        RESTART,
        /** A player leaves. */
        LEAVE,
        /** Someone asks for a seat in mid-match. */
        LATE_JOIN,
        /** Someone comes to watch. */
        SPECTATOR,
        /** The owner moves a member to another seat. */
        REASSIGN,
        /** A member changes its input delay. */
        NEW_DELAY,
        /** A server hands the room to another. */
        ROOM_MOVES,
        /** A member asks for a pause, which lasts up to five seconds. */
        PAUSE,
        /** A member asks to end a pause. */
        RESUME,
        /** One member's state goes wrong. */
        CORRUPTION,
        /** The room's server, or its hosting player, is killed. A server is started again, and may be killed again as it recovers. */
        ROOM_KILLED,
        /** The room is cut off from its backup and from some members, for a time. */
        ROOM_PARTITIONED
    }

    /** What one seed exercised. */
    public record Outcome(
            List<Fault> faults, long rollbacks, long stalledTicks, int repairs, Ending.Reason reason, long trace) {}

    private final Dice dice;
    private final GameInfo game;
    private final SwarmHabits habits;
    private final List<Fault> faults = new ArrayList<>();
    private final List<String> story = new ArrayList<>();
    private final Set<Integer> leavers = new HashSet<>();
    private final Simulation<DesyncInjectingGame<G>> match;
    private final int calmSeconds;
    private final int founders;
    private final boolean hasBackup;
    private int corruptTick = -1;
    private int repairs;
    private boolean hostIsGone;

    /** When the last server is started again, and the last partition heals; 0 if there has been neither. */
    private long roomFaultsEndAt;

    /** When the last partition heals. */
    private long healsAt = -Nanos.SECOND;

    private int fragile = -1;

    /** Set once too few members may be left to outvote a corrupted one. */
    private boolean majorityInDoubt;

    private Swarm(GameType<G> type, long seed) {
        dice = new Dice(Dice.mix(seed));
        game = type.info();
        habits = new SwarmHabits(seed);
        InputFormat input = habits.format(game.input());
        calmSeconds = dice.nextInt(100) == 0 ? OUTLASTING_THE_ARCHIVE : 0;
        boolean wouldShare = dice.nextInt(8) > 0;
        Variant variant =
                pick(game.variants().stream().filter(v -> v.maxSeats() > 1).toList());
        int most = Math.min(variant.maxSeats(), dice.nextInt(20) == 0 ? CROWD : 5);
        int fewest = Math.max(2, variant.minSeats());
        int seats = fewest + dice.nextInt(Math.max(1, most - fewest + 1));
        Mode mode = pick(game.modes(variant));
        boolean shares = wouldShare || mode == Mode.ELECTED;
        Rules rules = type.rules(variant.name())
                .withSeats(seats)
                .withMode(mode)
                .withLate(mode.hasViews() ? Late.FILL : pick(List.of(Late.values())))
                .withTickLimit((calmSeconds + SECONDS) * game.tickRate())
                .withCountdown(Duration.ofMillis(dice.nextInt(1000)));
        Rules chosen = rules.window() == 0
                ? rules
                : rules.withWindow(1 + dice.nextInt(Math.min(game.maxLead(), 2 * rules.window())));
        Plan<DesyncInjectingGame<G>> plan = Simulation.of(
                        DesyncInjectingGame.around(type, input, shares, tick -> false))
                .rules(ignored -> habits.adjust(chosen))
                .seed(seed)
                .noise(dice.nextInt(4) == 0 ? 0.02 : 0)
                .freeSeats(seats > fewest ? dice.nextInt(2) : 0)
                .directLink(pick(LINKS))
                .everyPlayer(this::vary)
                .everyPlayer(habits::apply);
        plan.history = habits.deliveries();
        if (dice.nextInt(4) == 0 && !mode.hasViews()) {
            fragile = dice.nextInt(2);
            plan.player(fragile, machine -> {
                machine.forked(DesyncInjectingGame.around(type, input, shares, tick -> tick == corruptTick));
                machine.options().events(new Events() {
                    @Override
                    public void desync(Desync desync) {
                        corruptTick = -2;
                    }

                    @Override
                    public void reported(String location) {
                        repairs += match.player(fragile).isInMatch() ? 1 : 0;
                    }
                });
            });
        }
        if (seats > 3 && dice.nextInt(4) == 0) {
            plan.player(1, machine -> machine.options().seats(2));
        }

        boolean onServer = dice.nextInt(2) == 0;
        if (onServer) {
            (dice.nextInt(2) == 0 ? plan.onServer() : plan.onServerWithGame()).restartable();
        }
        hasBackup = dice.nextInt(2) == 0;
        match = (hasBackup ? plan.withBackup() : plan).start();

        founders = match.players().size();

        story.add(seats + " seats in " + Text.slug(rules.mode()) + " under " + rules.late()
                + (plan.hosted ? "" : " on a server") + (hasBackup ? " with a backup" : ""));
    }

    /** Throws a {@link Violation} if the engine does wrong. The game needs a bot, and a rule for two or more seats. */
    public static Outcome run(GameType<?> type, long seed) {
        Swarm<?> swarm = new Swarm<>(type, seed);
        try {
            return swarm.play();
        } catch (Violation e) {
            throw new Violation(e.invariant(), e.detail() + ", after " + swarm.story);
        }
    }

    private void vary(Machine<DesyncInjectingGame<G>> machine) {
        machine.link(pick(LINKS))
                .clockRate(0.995 + 0.01 * dice.nextDouble())
                .framesPerSecond(pick(List.of(20, 30, 60, 60, 60, 144)));
        machine.options().direct(dice.nextInt(3) > 0);
        if (dice.nextInt(3) == 0) {
            machine.options().delay(dice.nextInt(game.maxLead() / 3 + 1));
        }
    }

    private Outcome play() {
        majorityInDoubt = founders < 3;
        match.runFor(Duration.ofSeconds(calmSeconds));
        for (int left = 2 + dice.nextInt(8); (left > 0 || faults.isEmpty()) && isRunning(); left--) {
            match.runFor(Duration.ofMillis(dice.nextInt(3000)));
            Fault fault = dice.nextInt(6) == 0
                    ? pick(List.of(Fault.ROOM_KILLED, Fault.ROOM_PARTITIONED))
                    : pick(List.of(Fault.values()));
            int index = dice.nextInt(match.players().size());
            if (isRunning() && strike(fault, index)) {
                faults.add(fault);
                story.add(Text.slug(fault) + " (player " + index + ", tick "
                        + match.player(0).tick() + ")");
            }
        }
        // Now and then the faults outlast even WAIT's patience.
        match.runFor(Duration.ofSeconds(dice.nextInt(10) == 0 ? 33 : dice.nextInt(3)));
        match.players().stream().filter(player -> !player.isHost()).forEach(player -> player.link(Profile.BROADBAND));
        match.runFor(Duration.ofNanos(Math.max(0, roomFaultsEndAt - match.time().toNanos())));
        match.players().stream().filter(this::needsRestart).forEach(Player::restart);
        // A goodbye may have been lost, and WAIT then waits for nothing.
        habits.stopSendingNotes();
        boolean mayStop =
                faults.contains(Fault.PAUSE) || match.players().stream().allMatch(player -> player.tick() == 0);
        Duration bound = RECOVERY.plus(mayStop ? LONGEST_STOP : Duration.ZERO);
        match.healAndRequireProgress(bound.plusNanos(
                leavers.isEmpty() && !hostIsGone && roomFaultsEndAt == 0 ? 0 : Timeouts.WAIT_FOR_INPUT));
        match.runToEnd();
        for (int seconds = 0; seconds < 120 && !habits.deliveries().haveAllNotesArrived(); seconds++) {
            match.runFor(Duration.ofSeconds(1));
        }
        habits.deliveries().requireAllAccountedFor();
        return new Outcome(faults, sum(Stats::restores), sum(Stats::stalledTicks), repairs, judge(), match.trace());
    }

    /** A process that tried to join while the room was down has given up, and is started again like a dead one. */
    private boolean needsRestart(Player<?> player) {
        boolean wasNeverIn = player.net().phase() == Netplay.Phase.CLOSED
                && player.net().lobby().isEmpty();
        return !player.isHost() && (player.isDead() || (wasNeverIn && roomFaultsEndAt > 0));
    }

    /** A room can outlast its host only if its members know where to go, and those who have left have been heard to. */
    private boolean canRecover() {
        // After a partition, word that there is no backup may still be on its way.
        boolean knowsBackup = match.time().toNanos() > healsAt + Nanos.SECOND
                && match.players().stream()
                        .filter(Player::isInRoom)
                        .allMatch(player -> player.net().backup().isPresent());
        boolean hosted = match.player(0).isHost() && !match.player(0).isDead();
        return match.room.current().isRunning()
                && !match.room.current().isPartitioned()
                && leavers.isEmpty()
                && (hasBackup ? knowsBackup : !hosted);
    }

    /** A room that has a backup goes on only where a majority of its players are, so it ends if too many leave meanwhile. */
    private boolean awaitsMajority() {
        SimHost room = match.room.current();
        boolean wasStruck = hostIsGone || roomFaultsEndAt > 0;
        boolean isReconnecting = match.players().stream()
                .anyMatch(player -> player.isInMatch() && player.net().isReconnecting());
        return hasBackup && wasStruck && (!room.isRunning() || room.isPartitioned() || isReconnecting);
    }

    private void killRoom() {
        habits.deliveries().onRoomCrashed();
        majorityInDoubt = true;
        Player<?> first = match.player(0);
        if (first.isHost() && !first.isDead()) {
            hostIsGone = true;
            pick(List.<Runnable>of(first::crash, first::vanish)).run();
        } else {
            killServer();
        }
        if (dice.nextInt(3) == 0) {
            SimHost killed = match.room.current();
            int epoch = killed.epoch();
            match.runUpTo(Duration.ofSeconds(10), () -> match.room.current().epoch() > epoch);
            match.runFor(Duration.ofMillis(dice.nextInt(1500)));
            if (match.room.current().isRunning()) {
                story.add("room-killed again");
                killServer();
            }
        }
    }

    private void killServer() {
        Duration downFor = Duration.ofMillis(dice.nextInt(pick(List.of(300, 3000, 8000, 20_000))));
        match.killRoom(downFor, dice.nextInt(2) == 0);
        roomFaultsEndAt = Math.max(roomFaultsEndAt, match.time().plus(downFor).toNanos() + 1);
    }

    private void partitionRoom() {
        habits.deliveries().onRoomCrashed();
        majorityInDoubt = true;
        Duration length = Duration.ofMillis(dice.nextInt(pick(List.of(3000, 8000, 20_000))));
        healsAt = match.time().plus(length).toNanos();
        match.partitionRoom(
                match.players().stream().filter(player -> dice.nextInt(3) > 0).toList(), length);
        roomFaultsEndAt = Math.max(roomFaultsEndAt, match.time().plus(length).toNanos() + 1);
    }

    private boolean isRunning() {
        return match.players().stream().anyMatch(Player::isInMatch);
    }

    /** Returns false if that fault cannot befall that player. */
    private boolean strike(Fault fault, int index) {
        Player<DesyncInjectingGame<G>> player = match.player(index);
        boolean guest = !player.isHost() && player.isInMatch();
        boolean possible = switch (fault) {
            case RESTART -> match.players().stream().anyMatch(this::needsRestart);
            case ROOM_KILLED -> canRecover();
            case ROOM_PARTITIONED -> hasBackup && canRecover();
            case LATE_JOIN, SPECTATOR -> true;
            case LEAVE -> guest && !awaitsMajority();
            case ROOM_MOVES ->
                match.moveRoom(Duration.ofMillis(500L * dice.nextInt(2)), Duration.ofMillis(dice.nextInt(300)));
            case RESUME -> player.isInMatch() && player.net().paused().isPresent();
            case FREEZE, NEW_DELAY, PAUSE -> player.isInMatch();
            case REASSIGN ->
                player.isInMatch()
                        && player.net().seats().size() < 2
                        && match.player(0).isInMatch()
                        && match.time().toNanos() >= roomFaultsEndAt;
            case CORRUPTION ->
                corruptTick == -1 && !player.net().setup().rules().mode().hasViews();
            default -> guest;
        };
        if (possible) {
            Duration length = Duration.ofMillis(dice.nextInt(pick(List.of(300, 3000, 8000, 60_000))));
            majorityInDoubt |= Set.of(Fault.CRASH, Fault.LEAVE, Fault.REASSIGN).contains(fault)
                    || (Set.of(Fault.OUTAGE, Fault.FREEZE).contains(fault) && length.toSeconds() >= 4);
            switch (fault) {
                case OUTAGE -> player.outage(length, pick(List.of(Direction.values())));
                case FREEZE -> player.freeze(length);
                case BROKEN_CONTROL -> player.breakControl();
                case NEW_ADDRESS -> player.changeAddress();
                case NO_UDP -> player.blockUdp(length, pick(List.of(Direction.values())));
                case NO_DIRECT_PATH -> player.cutDirect(length);
                case ROOM_MOVES -> {}
                case ROOM_KILLED -> killRoom();
                case ROOM_PARTITIONED -> partitionRoom();
                case PAUSE -> player.net().pause();
                case RESUME -> player.net().resume();
                case NEW_LINK -> player.link(pick(LINKS));
                case CRASH ->
                    pick(List.<Runnable>of(player::crash, player::vanish)).run();
                case RESTART ->
                    match.players().stream()
                            .filter(this::needsRestart)
                            .findFirst()
                            .ifPresent(Player::restart);
                case LEAVE -> {
                    leavers.add(index);
                    player.net().close();
                }
                case LATE_JOIN -> match.join(machine -> {});
                case SPECTATOR ->
                    match.join(machine -> machine.options().spectate(Duration.ofSeconds(3L * dice.nextInt(2))));
                case REASSIGN ->
                    match.player(0)
                            .net()
                            .assign(
                                    player.id(),
                                    List.of(dice.nextInt(player.net().setup().seats())));
                case NEW_DELAY ->
                    player.net()
                            .delay(
                                    dice.nextInt(3) == 0
                                            ? OptionalInt.empty()
                                            : OptionalInt.of(dice.nextInt(game.maxLead() + 1)));
                case CORRUPTION ->
                    corruptTick = match.players().stream()
                                    .mapToInt(Player::tick)
                                    .max()
                                    .orElseThrow()
                            + game.tickRate();
            }
        }
        return possible;
    }

    /** No fault here outlasts the grace period, so only a departure or a corruption may end a member's match early. */
    private Ending.Reason judge() {
        var endings = new ArrayList<Ending>();
        for (int index = 0; index < match.players().size(); index++) {
            Player<?> player = match.player(index);
            Ending ending = player.net().ending().orElse(null);

            boolean mayDiffer = corruptTick != -1 && (index == fragile || majorityInDoubt);
            if (ending == null
                    || player.isDead()
                    || leavers.contains(index)
                    || (ending.reason() == Ending.Reason.DESYNC && mayDiffer)
                    || isLeftBehind(player)
                    || (index >= founders && wasUnknownToBackup(player))) {
                continue;
            } else if (BY_DEPARTURE.contains(ending.reason())
                    ? !hasAnyoneGone()
                    : !ending.reason().isNormal()) {
                throw new Violation(Invariant.PROGRESS, "player " + index + " is out for good: " + ending.message());
            }
            endings.add(ending);
        }
        boolean agreed = endings.stream()
                .allMatch(ending -> ending.tick() == endings.get(0).tick()
                        && (ending.hash().equals(endings.get(0).hash())
                                || (BY_DEPARTURE.contains(ending.reason()) && corruptTick != -1)));
        if (!agreed) {
            throw new Violation(Invariant.ONE_LOG, "the members ended differently: " + endings);
        }
        return endings.isEmpty() ? Ending.Reason.DESYNC : endings.get(0).reason();
    }

    /** It joined a room that had just lost its backup, where the match then went on. */
    private boolean wasUnknownToBackup(Player<?> player) {
        return hasBackup
                && player.net()
                        .refusal()
                        .filter(why -> why.reason() == Refusal.Reason.WRONG_TOKEN)
                        .isPresent();
    }

    private boolean hasAnyoneGone() {
        return hostIsGone || !leavers.isEmpty() || match.players().stream().anyMatch(Swarm::isLeftBehind);
    }

    /** It had no state that the match goes on from, and the match ended first or had none to give. */
    private static boolean isLeftBehind(Player<?> player) {
        return player.net()
                .ending()
                .filter(ending ->
                        ending.reason() == Ending.Reason.LEFT_BEHIND && (ending.tick() == 0 || player.hasVoidRows()))
                .isPresent();
    }

    private long sum(ToLongFunction<Stats> figure) {
        return match.players().stream().map(Player::stats).mapToLong(figure).sum();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }
}
