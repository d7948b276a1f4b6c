package dev.evenstep.testkit.network;

import dev.evenstep.Dice;
import dev.evenstep.testkit.invariants.DatagramChecker;
import java.util.Arrays;

/** What all parts of one simulation share: time, chance, the fault script, and the digest of all that was sent. */
public final class SimulationContext {
    public final VirtualTimeScheduler scheduler = new VirtualTimeScheduler();
    final LinkFaults faults;
    final DatagramChecker datagramChecker = new DatagramChecker();
    public final SimPeerNetwork peerNetwork = new SimPeerNetwork(this);
    final double noise;

    private final Dice seeds;
    private long trace;

    public SimulationContext(long seed, LinkFaults faults, double noise) {
        seeds = new Dice(Dice.mix(seed));
        this.faults = faults;
        this.noise = noise;
    }

    public long now() {
        return scheduler.now();
    }

    /** Each part has its own dice, so that a change to one does not move the others' draws. */
    public Dice newDice() {
        return new Dice(seeds.nextLong());
    }

    public void trace(byte[] sent) {
        trace = Dice.mix(trace + now()) + Arrays.hashCode(sent);
    }

    public long trace() {
        return trace;
    }
}
