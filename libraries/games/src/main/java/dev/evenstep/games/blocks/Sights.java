package dev.evenstep.games.blocks;

import dev.evenstep.Fields;
import dev.evenstep.Limits;
import dev.evenstep.State;

/** Whom one seat of the royale targets, and who targets it. Only that seat's player is told. */
public final class Sights implements State {
    private final long[] attackers = new long[Limits.SEATS / Long.SIZE];
    private Aim aim = Aim.RANDOM;
    private boolean byHand;
    private int target = Royale.NOBODY;

    Sights() {}

    /** The aim that applies unless the target {@link #isByHand}. */
    public Aim aim() {
        return aim;
    }

    public boolean isByHand() {
        return byHand;
    }

    /** The seat that the next attack goes to, or {@link Royale#NOBODY} before the first tick and once out. */
    public int target() {
        return target;
    }

    public boolean isTargetedBy(int seat) {
        return (attackers[seat / Long.SIZE] >> seat & 1) != 0;
    }

    /** How many seats target this one. */
    public int attackers() {
        return Long.bitCount(attackers[0]) + Long.bitCount(attackers[1]);
    }

    void aim(Aim aim) {
        this.aim = aim;
        byHand = false;
    }

    void point(int seat, boolean byHand) {
        target = seat;
        this.byHand = byHand;
    }

    void targetedBy(int seat, boolean targeted) {
        int word = seat / Long.SIZE;
        attackers[word] = targeted ? attackers[word] | 1L << seat : attackers[word] & ~(1L << seat);
    }

    @Override
    public void fields(Fields f) {
        f.longs("attackers", attackers);
        aim = f.choice("aim", aim, Aim.ALL);
        byHand = f.bool("byHand", byHand);
        target = f.int32("target", target);
    }
}
