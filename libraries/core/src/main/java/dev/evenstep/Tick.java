package dev.evenstep;

import java.util.List;

/** All that a game may know and do during one {@link Game#step}. It is valid for that call only. */
public interface Tick {
    /** This tick's number; the first is 0. */
    int number();

    /** How many seats the match has, free ones included. */
    int seats();

    /** The seat's input, positioned at its first byte. Whether it is real or predicted cannot be told. */
    Input input(int seat);

    /** What the seat gave to {@link Netplay#command} that applies on this tick, in order. On most ticks there is nothing. */
    default List<Bytes> commands(int seat) {
        return List.of();
    }

    /** False while the seat's player is away; its input is then neutral. */
    boolean present(int seat);

    /**
     * How many ticks before this one the seat's player saw the others when it gave this input. It is 0 unless the mode has views and the
     * input is {@link InputFormat#withLag}. The room allows no more than that player's round trip explains, and half a second at most.
     */
    default double lag(int seat) {
        return 0;
    }

    /** Random numbers that depend only on the match's seed and this tick's number. */
    Dice random();

    /** Emits an {@link Effect} that concerns one seat. {@code kind} and {@code value} are the game's own. */
    void emit(int kind, int seat, long value);

    /** Emits an {@link Effect} that concerns no seat in particular. */
    default void emit(int kind, long value) {
        emit(kind, Effect.NO_SEAT, value);
    }

    /**
     * Emits an {@link Effect} with a payload of 1 to 64 bytes. If a rollback changes only its payload or its tick, it is not retracted
     * and cued again. So give each a {@code key} of its own, such as the number of the footstep or the id of the bullet.
     */
    default void emit(int kind, int seat, long key, Bytes payload) {
        emit(kind, seat, key);
    }

    /** Makes this tick the last. The match ends once it is confirmed. */
    void finish();
}
