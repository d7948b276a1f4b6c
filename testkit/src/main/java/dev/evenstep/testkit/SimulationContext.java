package dev.evenstep.testkit;

import dev.evenstep.Dice;
import java.util.Arrays;

/** What all parts of one simulation share: time, chance, the fault script, and the digest of all that was sent. */
final class SimulationContext {
    final VirtualTimeScheduler scheduler = new VirtualTimeScheduler();
    final FaultInjector faultInjector;
    final DatagramChecker datagramChecker = new DatagramChecker();
    final SimPeerNetwork peerNetwork = new SimPeerNetwork(this);
    final double noise;

    private final Dice seeds;
    private long trace;

    SimulationContext(long seed, Faults faults, double noise) {
        seeds = new Dice(Dice.mix(seed));
        faultInjector = new FaultInjector(faults);
        this.noise = noise;
    }

    long now() {
        return scheduler.now();
    }

    /** Each part has its own dice, so that a change to one does not move the others' draws. */
    Dice newDice() {
        return new Dice(seeds.nextLong());
    }

    void trace(byte[] sent) {
        trace = Dice.mix(trace + now()) + Arrays.hashCode(sent);
    }

    long trace() {
        return trace;
    }
}
