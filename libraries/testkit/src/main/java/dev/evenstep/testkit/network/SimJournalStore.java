package dev.evenstep.testkit.network;

import static java.util.Objects.requireNonNull;

import dev.evenstep.journal.JournalEntry;
import dev.evenstep.journal.JournalStore;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One simulated room's journal: on its host's disk at once, and at its backup after a delay. */
final class SimJournalStore implements JournalStore {
    private static final long HEARTBEAT = 400 * Nanos.MILLI;
    private static final int MAX_DELAY_MILLIS = 40;

    private final SimulationContext world;
    private final SimHost host;
    private final boolean hasDisk;

    private @Nullable SimHost backup;

    /** Counts the connections to a backup. What was on its way on an earlier one is lost. */
    private int connection;

    private long delay;
    private boolean isCut;
    private boolean needsWholeEntry;
    private boolean hasConfirmedEntry;
    private int unconfirmed;
    private long answeredSentAt;

    SimJournalStore(SimulationContext world, SimHost host, boolean hasDisk) {
        this.world = world;
        this.host = host;
        this.hasDisk = hasDisk;
    }

    Optional<SimHost> backup() {
        return Optional.ofNullable(backup);
    }

    void connect(SimHost to) {
        backup = to;
        delay = world.newDice().nextInt(MAX_DELAY_MILLIS) * Nanos.MILLI;
        needsWholeEntry = true;
        isCut = false;
        hasConfirmedEntry = false;
        unconfirmed = 0;
        beat(++connection);
    }

    private void beat(int on) {
        if (on == connection && host.runs(this)) {
            send(to -> {}, () -> {});
            world.scheduler.after(HEARTBEAT, () -> beat(on));
        }
    }

    /** A partition breaks the connection for good, so nothing arrives after something that was lost. */
    private void send(Consumer<SimHost> deliver, Runnable onAnswer) {
        int on = connection;
        long sentAt = world.now();
        SimHost to = requireNonNull(backup);
        world.scheduler.after(delay, () -> {
            if (on == connection && to.hearRoom()) {
                deliver.accept(to);
                world.scheduler.after(delay, () -> {
                    if (on == connection) {
                        answeredSentAt = sentAt;
                        onAnswer.run();
                    }
                });
            } else if (on == connection && to.epoch() > 0) {
                // It has taken the room over, and says so.
                cut();
                world.scheduler.after(delay, () -> host.attachBackup(this));
            }
        });
    }

    /** Nothing more passes until the next {@link #connect}. */
    void cut() {
        connection++;
        isCut = true;
    }

    @Override
    public void append(JournalEntry entry) {
        needsWholeEntry = false;
        if (hasDisk) {
            host.store(entry);
        }
        unconfirmed++;
        if (backup != null && !isCut) {
            send(to -> to.keepAsBackup(entry), () -> {
                unconfirmed--;
                hasConfirmedEntry = true;
            });
        }
    }

    @Override
    public boolean isKept() {
        return hasDisk || backup != null;
    }

    @Override
    public boolean needsWholeEntry() {
        return needsWholeEntry;
    }

    @Override
    public int unconfirmedEntries() {
        return unconfirmed;
    }

    @Override
    public boolean survivesRestart() {
        return hasDisk;
    }

    @Override
    public String backupAddress() {
        boolean isLeased =
                world.now() - answeredSentAt < Timeouts.LEASE || host.hasDefect(RoomDriver.Defect.ENDLESS_LEASE);
        return backup != null && hasConfirmedEntry && isLeased ? backup.address : "";
    }
}
