package dev.evenstep.games.football;

/** One of the two sides. Even seats are red, and odd seats blue. */
public enum Team {
    /** Attacks the goal at positive x. */
    RED,
    BLUE;

    static final Team[] ALL = values();

    public static Team of(int seat) {
        return ALL[seat & 1];
    }

    public Team other() {
        return this == RED ? BLUE : RED;
    }

    /** The sign of x at the goal that this team attacks. */
    public int forward() {
        return this == RED ? 1 : -1;
    }

    int index() {
        return this == RED ? 0 : 1;
    }
}
