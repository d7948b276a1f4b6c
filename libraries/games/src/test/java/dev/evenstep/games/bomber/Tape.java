package dev.evenstep.games.bomber;

import dev.evenstep.Dice;
import dev.evenstep.Input;
import dev.evenstep.Tick;
import java.util.List;

/** Plays back a log in which every seat is present, without allocating as a row does. */
final class Tape implements Tick, Input {
    private final List<byte[][]> log;
    private final Dice dice = new Dice(0);
    private int number;
    private int seat;

    Tape(List<byte[][]> log) {
        this.log = log;
    }

    /** Returns false at the end of the log. */
    boolean advance() {
        return ++number < log.size();
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public int seats() {
        return log.get(number).length;
    }

    @Override
    public Input input(int seat) {
        this.seat = seat;
        return this;
    }

    @Override
    public boolean hasMore() {
        return true;
    }

    @Override
    public byte getByte() {
        return log.get(number)[seat][0];
    }

    @Override
    public boolean present(int seat) {
        return true;
    }

    @Override
    public Dice random() {
        return dice;
    }

    @Override
    public void emit(int kind, int seat, long value) {}

    @Override
    public void finish() {}
}
