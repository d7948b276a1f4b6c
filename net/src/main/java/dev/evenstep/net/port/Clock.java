package dev.evenstep.net.port;

/** The one clock of every room and client in this process, as {@link dev.evenstep.wire.Nanos} defines it. */
public final class Clock {
    private static final long ORIGIN = System.nanoTime();

    private Clock() {}

    public static long now() {
        return System.nanoTime() - ORIGIN;
    }
}
