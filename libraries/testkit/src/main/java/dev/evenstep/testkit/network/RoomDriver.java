package dev.evenstep.testkit.network;

import dev.evenstep.GameInfo;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.room.Room;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/** The hosts of one simulated room: the one that has it now, its backup, and those that it has left. */
public final class RoomDriver {
    /** How long a room that has lost its backup takes to get another. */
    private static final long NEW_BACKUP_AFTER = 700 * Nanos.MILLI;

    /** Makes the environment of the room of an epoch. */
    @FunctionalInterface
    public interface Environments {
        RoomEnvironment of(int epoch, JournalStore journal);
    }

    /** What the first room keeps its journal on. Every later one is on a server, and so has a disk. */
    public record Durability(boolean hasDisk, boolean hasBackup) {}

    /** What a test can break on purpose, to see that an invariant notices. */
    public enum Defect {
        /** A room takes a backup that has stopped answering to be still there. */
        ENDLESS_LEASE,
        /** A disk says that it has stored entries which it has not. */
        DISK_DROPS_ENTRIES,
        /** Every recovered room draws the same keys. */
        REPEATED_KEYS
    }

    public final Set<Defect> defects = EnumSet.noneOf(Defect.class);

    public final RoomCode code;

    /** The latest room. */
    public Room room;

    /** That of the first host. */
    public final DriftingClock clock;

    final SimulationContext world;
    final Environments environments;
    final Durability durability;

    /** That of a hosting player, once its room has gone to another host. */
    final Conditions formerHostLink;

    private final List<SimHost> hosts = new ArrayList<>();
    private SimHost current;

    public RoomDriver(
            SimulationContext world,
            GameInfo game,
            Rules rules,
            DriftingClock clock,
            Durability durability,
            Conditions formerHostLink,
            Environments environments) {
        this.formerHostLink = formerHostLink;
        this.world = world;
        this.clock = clock;
        this.durability = durability;
        this.environments = environments;
        LongSupplier random = world.newDice()::nextLong;
        code = RoomCode.random(random);
        current = new SimHost(this, "0", clock);
        hosts.add(current);
        room = current.open(game, rules, random);
    }

    /** The host of the latest room, which may be dead. */
    public SimHost current() {
        return current;
    }

    SimHost host(String address) {
        return hosts.get(Integer.parseInt(address));
    }

    SimHost newHost() {
        var host = new SimHost(
                this,
                String.valueOf(hosts.size()),
                new DriftingClock(world.newDice().nextInt(Integer.MAX_VALUE) * Nanos.MICRO, 1));
        hosts.add(host);
        return host;
    }

    void onRecovered(SimHost host, Room recovered) {
        current = host;
        room = recovered;
    }

    /** Gives the room at {@code host} a backup soon, if rooms have them. */
    void provideBackup(SimHost host, SimJournalStore journal) {
        if (durability.hasBackup()) {
            world.scheduler.after(NEW_BACKUP_AFTER, () -> host.attachBackup(journal));
        }
    }

    /** Where a new process finds the room, as by a name that leads to every living host. */
    SimHost entrance() {
        return current.isDead() ? current.backupHost().orElse(current) : current;
    }
}
