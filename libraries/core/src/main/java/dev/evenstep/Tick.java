package dev.evenstep;

/** All that a game may know and do during one {@link Game#step}. It is valid for that call only. */
public interface Tick {
    /** This tick's number; the first is 0. */
    int number();

    /** How many seats the match has, free ones included. */
    int seats();

    /** The seat's input, positioned at its first byte. Whether it is real or predicted cannot be told. */
    Input input(int seat);

    /** False while the seat's player is away; its input is then neutral. */
    boolean present(int seat);

    /** Random numbers that depend only on the match's seed and this tick's number. */
    Dice random();

    /** Emits an {@link Effect} that concerns one seat. {@code kind} and {@code value} are the game's own. */
    void emit(int kind, int seat, long value);

    /** Emits an {@link Effect} that concerns no seat in particular. */
    default void emit(int kind, long value) {
        emit(kind, Effect.NO_SEAT, value);
    }

    /** Makes this tick the last. The match ends once it is confirmed. */
    void finish();
}
