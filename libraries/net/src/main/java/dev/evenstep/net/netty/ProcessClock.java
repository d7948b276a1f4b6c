package dev.evenstep.net.netty;

/** The one clock of every room and client in this process, as {@link dev.evenstep.time.Nanos} defines it. */
public final class ProcessClock {
    private static final long ORIGIN = System.nanoTime();

    private ProcessClock() {}

    public static long now() {
        return System.nanoTime() - ORIGIN;
    }
}
