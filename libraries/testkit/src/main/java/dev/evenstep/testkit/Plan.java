package dev.evenstep.testkit;

import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.replay.HistoryListener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What to simulate. Unless told otherwise, two of the game's bots play on a LAN, and the first hosts the room. */
public final class Plan<G extends Game> {
    final GameType<G> type;
    Rules rules;
    Conditions link = Profile.LAN;

    @Nullable
    Conditions directLink;

    Faults faults = Faults.NONE;
    double noise;
    long seed = 1;
    boolean hosted = true;
    int freeSeats;
    boolean serverHasGame;
    boolean restartable;
    boolean hasBackup;
    HistoryListener history = HistoryListener.NONE;
    Options.@Nullable Recording recording;

    private final List<BiConsumer<Integer, Machine<G>>> adjustments = new ArrayList<>();

    Plan(GameType<G> type) {
        this.type = type;
        rules = type.rules();
    }

    /** The number of seats, as {@link Rules#withSeats} sets it. */
    public Plan<G> players(int seats) {
        return rules(rules -> rules.withSeats(seats));
    }

    /** Changes the rules, which start as the game's default. */
    public Plan<G> rules(UnaryOperator<Rules> change) {
        rules = change.apply(rules);
        return this;
    }

    /** The link between the room and each player that does not host it. */
    public Plan<G> link(Conditions link) {
        this.link = link;
        return this;
    }

    /** The link between any two players that have chosen {@link Options#direct}. Without one, no direct path opens. */
    public Plan<G> directLink(Conditions link) {
        directLink = link;
        return this;
    }

    /** A script of faults to strike particular datagrams. */
    public Plan<G> faults(Faults faults) {
        this.faults = faults;
        return this;
    }

    /** The share of datagrams that are joined by a damaged copy. */
    public Plan<G> noise(double share) {
        noise = share;
        return this;
    }

    /** Decides everything, the match's own seed included unless the rules have one. */
    public Plan<G> seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Leaves the last seats free, for {@link Simulation#join}. */
    public Plan<G> freeSeats(int seats) {
        freeSeats = seats;
        return this;
    }

    /** Puts the room on a machine of its own. It runs the game only for an authoritative match. */
    public Plan<G> onServer() {
        hosted = false;
        return this;
    }

    /** Puts the room on a machine of its own that has the game's code, and so follows each match itself. */
    public Plan<G> onServerWithGame() {
        serverHasGame = true;
        return onServer();
    }

    /** Puts the room on a server that keeps its journal on a disk, as a real one does. {@link Simulation#killRoom} needs this or {@link #withBackup}. */
    public Plan<G> restartable() {
        restartable = true;
        return onServer();
    }

    /** Gives the room a backup, as a cluster or a fallback server does. */
    public Plan<G> withBackup() {
        hasBackup = true;
        return this;
    }

    /** Has the room itself record each match, as a server can. */
    public Plan<G> record(Options.Recording recording) {
        this.recording = recording;
        return this;
    }

    /** Every player's input delay, in ticks. */
    public Plan<G> delay(int ticks) {
        return everyPlayer(machine -> machine.options().delay(ticks));
    }

    /** Adjusts each player, those that join later too. */
    public Plan<G> everyPlayer(Consumer<Machine<G>> adjust) {
        adjustments.add((index, machine) -> adjust.accept(machine));
        return this;
    }

    /** Adjusts one player. Players are numbered from 0, and take seats in that order, unless they spectate. */
    public Plan<G> player(int player, Consumer<Machine<G>> adjust) {
        adjustments.add((index, machine) -> {
            if (index == player) {
                adjust.accept(machine);
            }
        });
        return this;
    }

    /** Runs until every player is in the lobby. */
    public Simulation<G> lobby() {
        return new Simulation<>(this);
    }

    /** Runs until the countdown has begun. */
    public Simulation<G> start() {
        Simulation<G> simulation = lobby();
        simulation.startMatch();
        return simulation;
    }

    Machine<G> machine(int index) {
        var machine = new Machine<>(type);
        adjustments.forEach(adjust -> adjust.accept(index, machine));
        return machine;
    }
}
