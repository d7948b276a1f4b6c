package dev.evenstep.transport;

import dev.evenstep.time.Nanos;

/**
 * Decides when a link's datagrams also go over the control stream. They always go by UDP too, so its return needs no
 * search, and the receiver takes whichever copy comes first. The member decides, and the room answers in kind.
 */
final class TcpFallback {
    private static final long UDP_TIMEOUT = 400 * Nanos.MILLI;
    /** For a quiet match, in which packets are 300 ms apart and one may be lost. An end can tell by how rarely it sends itself. */
    private static final long QUIET_UDP_TIMEOUT = Nanos.SECOND;

    private static final long QUIET_GAP = 250 * Nanos.MILLI;
    private static final long LINGER = Nanos.SECOND;
    // In an outage TCP does not pass either, and whatever is given to it then only holds up what comes after.
    private static final long TRIAL_INTERVAL = 250 * Nanos.MILLI;
    private static final long LONG_AGO = Long.MIN_VALUE / 2;

    private final DatagramSender tunnel;
    private final boolean decides;
    private long udpAt = LONG_AGO;
    private long tunnelAt = LONG_AGO;
    private long trialAt;
    private long sentAt = Long.MAX_VALUE / 2;
    private long quietUntil = LONG_AGO;
    private boolean relied;
    private boolean asked;

    TcpFallback(DatagramSender tunnel, boolean decides) {
        this.tunnel = tunnel;
        this.decides = decides;
    }

    /** A datagram has come by UDP. That is all the room can know, while the member needs its word that the way up is open. */
    void udpPassed(boolean senderHasNoUdp, long now) {
        if (!decides || !senderHasNoUdp) {
            udpAt = now;
            relied = false;
        }
    }

    /** What the other end's newest datagram says, whichever way it came. */
    void told(boolean senderHasNoUdp) {
        asked = senderHasNoUdp;
    }

    void tunnelPassed(long now) {
        tunnelAt = now;
        relied = isUdpSilent(now);
    }

    boolean isUdpSilent(long now) {
        // A member gives UDP its chance from the first packet on.
        udpAt = decides && udpAt == LONG_AGO ? now : udpAt;
        boolean quiet = now < quietUntil || now - sentAt > QUIET_GAP;
        return now - udpAt > (quiet ? QUIET_UDP_TIMEOUT : UDP_TIMEOUT);
    }

    /** Whether the latest word came over the stream, and none by UDP for a while before. */
    boolean isReliedOn() {
        return relied;
    }

    boolean hasBeenUsed() {
        return tunnelAt != LONG_AGO;
    }

    /** Whether a copy that comes second may still have something to show. */
    boolean isInUse(long now) {
        return now - tunnelAt < LINGER || isUdpSilent(now);
    }

    void send(byte[] datagram, int length, long now) {
        if (now - sentAt > QUIET_GAP) {
            quietUntil = now + QUIET_UDP_TIMEOUT;
        }
        sentAt = now;
        boolean passes = now - tunnelAt < LINGER;
        if (decides ? isUdpSilent(now) && (passes || now >= trialAt) : asked && passes) {
            trialAt = now + TRIAL_INTERVAL;
            tunnel.send(datagram, length);
        }
    }
}
