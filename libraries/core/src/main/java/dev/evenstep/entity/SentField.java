package dev.evenstep.entity;

import dev.evenstep.Sent;

/**
 * One number of an entity that members are sent. A long is two of them, and a rotation four.
 *
 * @param index its place among the entity's values
 * @param word the first of its words in a version's bytes
 * @param precision how far a member's value may be from the true one; 0 if it is exact
 * @param unit what 1 in its word stands for
 * @param fullTurn 0 unless it is an angle
 */
record SentField(
        String name,
        Kind kind,
        Sent.Audience audience,
        int index,
        int word,
        double precision,
        double unit,
        double fastest,
        double fullTurn) {
    /** A rate is kept in this many parts of a unit, so that a steady motion can go for seconds on one version. */
    static final int RATE_STEPS = 256;

    enum Kind {
        WHOLE(1),
        /** The id of an entity, or 0. */
        REFERENCE(1),
        REAL(2),
        /** Its second word is its rate. */
        SMOOTH(2),
        /** A smooth component of a quaternion. */
        ROTATION(2);

        final int words;

        Kind(int words) {
            this.words = words;
        }
    }

    boolean isSmooth() {
        return kind == Kind.SMOOTH || kind == Kind.ROTATION;
    }

    /** See {@link EntityLayout#isNearLines}. */
    double tolerance() {
        return switch (kind) {
            case WHOLE, REFERENCE, REAL -> precision / 2;
            case SMOOTH -> Motion.SHARE_OF_PRECISION * precision;
            case ROTATION -> -1;
        };
    }

    int toUnits(double value) {
        return toWord(value / unit);
    }

    int toRateSteps(double rate) {
        return toWord(rate / unit * RATE_STEPS);
    }

    private int toWord(double steps) {
        if (!(Math.abs(steps) < Integer.MAX_VALUE)) {
            throw new IllegalStateException(
                    "The sent field '" + name + "' is not a number, or is over two billion times its precision.");
        }
        return (int) Math.floor(steps + 0.5);
    }

    double fromUnits(int units) {
        return units * unit;
    }

    double fromRateSteps(int steps) {
        return steps * unit / RATE_STEPS;
    }

    /** For an angle, the shorter way. */
    double difference(double value, double from) {
        double plain = value - from;
        return fullTurn == 0 || 2 * Math.abs(plain) < fullTurn
                ? plain
                : plain - fullTurn * Math.floor(plain / fullTurn + 0.5);
    }

    double normalize(double value) {
        return fullTurn == 0 || (value >= 0 && value < fullTurn)
                ? value
                : value - fullTurn * Math.floor(value / fullTurn);
    }
}
