package dev.evenstep.entity;

import dev.evenstep.Sent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The version of one entity that members extrapolate, at the authority, and its bytes for each kind of viewer.
 *
 * <p>When a sample no longer fits, it waits for the next, and the new version goes through both. So every sample is within the precision,
 * although there is a new motion on every second one at most, which is as often as views are sent.
 */
final class PublishedEntity {
    /** The bytes for the viewers that have one audience, predict it or do not, and see the same of its references. */
    private static final class Encoding {
        final int key;
        final @Nullable Encoding next;
        byte[] bytes = {};
        int revision = -1;

        Encoding(int key, @Nullable Encoding next) {
            this.key = key;
            this.next = next;
        }
    }

    private static final int NONE = -1;

    private final EntityLayout layout;
    private final double[] version;

    /** What its references are to. */
    private final @Nullable EntityBase[] targets;

    /** The sample that waits for the next, if {@link #waitingTick} is its tick. */
    private final double[] waiting;

    /** The version as it was measured, before {@link Motion#followCurve} bent it. */
    private final double[] measured;

    private int waitingTick;
    private int revision;
    private @Nullable Encoding encodings;

    PublishedEntity(EntityLayout layout) {
        this.layout = layout;
        version = layout.newVersion();
        measured = layout.newVersion();
        targets = new EntityBase[layout.references().length];
        waiting = new double[layout.valueCount()];
    }

    /** Starts to follow an entity, in place of any that it followed before. The first version stands still at the sampler's latest sample. */
    void begin(int tick, EntitySampler sampler) {
        Arrays.fill(version, 0);
        Arrays.fill(measured, 0);
        revision++;
        if (targets.length > 0) {
            // There is one for each set of hidden references, so they would pile up.
            encodings = null;
        }
        System.arraycopy(sampler.latest(), 0, waiting, 0, waiting.length);
        waitingTick = tick;
        for (Motion motion : layout.motions()) {
            motion.restart(version, waiting, tick, waiting, tick, sampler.scratch());
            motion.anchor(measured, Integer.MIN_VALUE);
        }
        takeDiscreteFields(sampler);
    }

    double[] version() {
        return version;
    }

    boolean isWaiting() {
        return waitingTick != NONE;
    }

    private boolean takeDiscreteFields(EntitySampler sampler) {
        for (int i = 0; i < layout.references().length; i++) {
            targets[i] = sampler.fields().target(i);
        }
        return layout.copyDiscrete(sampler.latest(), version);
    }

    /** Takes the sampler's latest sample, and returns whether the version has changed. The last of a match cannot wait for another. */
    boolean update(int tick, boolean isLast, EntitySampler sampler) {
        double[] latest = sampler.latest();
        boolean changed = takeDiscreteFields(sampler);
        boolean mustWait = false;
        for (Motion motion : layout.motions()) {
            boolean fits = motion.fits(version, tick, latest, sampler.scratch());
            if (isWaiting() && !(fits && motion.fits(version, waitingTick, waiting, sampler.scratch()))) {
                restart(motion, tick, latest, sampler.scratch());
                changed = true;
            } else if (!fits && isLast) {
                motion.restart(version, latest, tick, latest, tick, sampler.scratch());
                changed = true;
            } else {
                mustWait |= !fits;
            }
        }
        waitingTick = mustWait ? tick : NONE;
        if (mustWait) {
            System.arraycopy(latest, 0, waiting, 0, waiting.length);
        }
        revision += changed ? 1 : 0;
        return changed;
    }

    boolean hasAnAnchorBefore(int tick) {
        for (Motion motion : layout.motions()) {
            if (motion.anchor(version) < tick) {
                return true;
            }
        }
        return false;
    }

    /** Moves each anchor from before {@code oldest} to a sample of {@code tick}. */
    void forgetPast(int oldest, int tick, double[] sample) {
        for (Motion motion : layout.motions()) {
            if (motion.anchor(version) < oldest) {
                motion.moveAnchor(version, sample, tick);
            }
        }
        revision++;
    }

    private void restart(Motion motion, int tick, double[] latest, double[] scratch) {
        motion.restart(version, waiting, waitingTick, latest, tick, scratch);
        motion.followCurve(version, measured, tick - waitingTick);
        if (!motion.fits(version, tick, latest, scratch)) {
            motion.restart(version, waiting, waitingTick, latest, tick, scratch);
        }
    }

    /** {@code exact} is a sample of {@code tick} for a viewer that predicts the entity, and otherwise null. */
    byte[] bytesFor(InterestQuery viewer, @Nullable EntitySampler exact, int tick) {
        double[] values = exact == null ? version : exact.latest();
        int hidden = 0;
        for (int i = 0; i < layout.references().length; i++) {
            EntityBase target = exact == null ? targets[i] : exact.fields().target(i);
            hidden |= target != null && viewer.sees(target, (int) values[layout.references()[i].index()]) ? 0 : 1 << i;
        }
        Sent.Audience audience = viewer.audienceFor((int) values[EntityLayout.OWNER], (int) values[EntityLayout.TEAM]);
        Encoding encoding = encoding(exact != null, audience, hidden);
        int current = exact == null ? revision : tick;
        if (encoding.revision != current) {
            byte[] bytes = layout.encode(values, exact != null, audience, hidden);
            encoding.bytes = Arrays.equals(bytes, encoding.bytes) ? encoding.bytes : bytes;
            encoding.revision = current;
        }
        return encoding.bytes;
    }

    @SuppressWarnings("EnumOrdinal")
    private Encoding encoding(boolean exact, Sent.Audience audience, int hidden) {
        int key = hidden << 3 | audience.ordinal() << 1 | (exact ? 1 : 0);
        for (Encoding each = encodings; each != null; each = each.next) {
            if (each.key == key) {
                return each;
            }
        }
        encodings = new Encoding(key, encodings);
        return encodings;
    }
}
