package dev.evenstep.link;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One end of the sealed datagram link between a member and its room. Inside the {@link Seal}:
 *
 * <pre>
 * | flags: 1 | pong? | challenge?: 8 | response?: 8 | payload, or nothing |
 * pong = | low bits of the ping's number: 2 | varint microseconds held | varint microseconds on this clock |
 * </pre>
 */
public final class Link {
    public static final int MAX_PLAINTEXT = Limits.DATAGRAM_BYTES - Seal.OVERHEAD;

    private static final int PING = 1;
    private static final int PONG = 2;
    private static final int CHALLENGE = 4;
    private static final int RESPONSE = 8;
    private static final int NOTE = 16;
    private static final int GOODBYE = 32;
    private static final int CHALLENGE_BYTES = Seal.OVERHEAD + 1 + Long.BYTES;

    // A member's pings also set its clock, so it sends more of them.
    private static final long MEMBER_PING_INTERVAL = 100 * Nanos.MILLI;
    private static final long ROOM_PING_INTERVAL = 200 * Nanos.MILLI;

    private final int id;
    private final Seal sending;
    private final Seal receiving;
    private final @Nullable PathCheck pathCheck;
    private final RoundTrip roundTrip;
    private final ReplayWindow window = new ReplayWindow();
    private final Writer out = new Writer();
    private final byte[] sealed = new byte[Limits.DATAGRAM_BYTES];
    private final byte[] opened = new byte[Limits.DATAGRAM_BYTES];
    private final Reader in = new Reader(opened);
    private @Nullable DataPath path;
    private long nextNumber;
    private boolean note;
    private boolean goodbye;
    private long pingAt;
    private int pingToAnswer = -1;
    private long pingArrivedAt;
    private OptionalLong challengeToAnswer = OptionalLong.empty();

    private Link(int id, Bytes sendKey, Bytes receiveKey, @Nullable PathCheck pathCheck, RoundTrip.Samples samples) {
        this.id = id;
        sending = new Seal(sendKey);
        receiving = new Seal(receiveKey);
        this.pathCheck = pathCheck;
        roundTrip = new RoundTrip(samples);
    }

    /** A member's end, which only ever sends to the address that it dialled. */
    public static Link toRoom(Welcome keys, DataPath path, RoundTrip.Samples samples) {
        var link = new Link(keys.link(), keys.upKey(), keys.downKey(), null, samples);
        link.path = path;
        return link;
    }

    /** A room's end, which sends to the latest address that the member has proven. */
    public static Link toMember(Welcome keys, RandomGenerator random) {
        return new Link(keys.link(), keys.downKey(), keys.upKey(), new PathCheck(random), (rtt, local, peer) -> {});
    }

    public int id() {
        return id;
    }

    public boolean hasPath() {
        return path != null;
    }

    /** The share of the other end's latest packets that have not arrived. */
    public double loss() {
        return window.missing();
    }

    public RoundTrip roundTrip() {
        return roundTrip;
    }

    /** Starts a packet with whatever the link has to say. Append the payload, then call {@link #send}. */
    public Writer begin(long now) {
        boolean ping = now >= pingAt;
        out.truncate(0)
                .u8((ping ? PING : 0)
                        | (pingToAnswer >= 0 ? PONG : 0)
                        | (challengeToAnswer.isPresent() ? RESPONSE : 0));
        if (ping) {
            roundTrip.pinged((int) (nextNumber & 0xffff), now);
            pingAt = now + (pathCheck == null ? MEMBER_PING_INTERVAL : ROOM_PING_INTERVAL);
        }
        if (pingToAnswer >= 0) {
            out.u16(pingToAnswer)
                    .varint(Math.max(0, now - pingArrivedAt) / Nanos.MICRO)
                    .varint(now / Nanos.MICRO);
            pingToAnswer = -1;
        }
        if (challengeToAnswer.isPresent()) {
            out.i64(challengeToAnswer.getAsLong());
            challengeToAnswer = OptionalLong.empty();
        }
        return out;
    }

    /** Sends a note in a packet of its own. {@code member} is whom it is for on the way up, and from on the way down. */
    public void sendNote(int member, Bytes bytes, long now) {
        begin(now).varint(member).bytes(bytes).array()[0] |= NOTE;
        send();
    }

    /** Says that this end is leaving for good, in case the control stream cannot. It goes a few times, against loss. */
    public void sendGoodbye(long now) {
        for (int copy = 0; copy < 3; copy++) {
            begin(now).array()[0] |= GOODBYE;
            send();
        }
    }

    public boolean hasSaidGoodbye() {
        return goodbye;
    }

    /** Whether the payload that was opened last is a note, and not a match's. */
    public boolean hasNote() {
        return note;
    }

    public void send() {
        if (path != null) {
            sendTo(path);
        }
    }

    /** Keeps the link measured while no match gives it packets to ride on. Returns when to call this again. */
    public long idle(long now) {
        if (path == null) {
            return Nanos.NEVER;
        }
        if (now >= pingAt || pingToAnswer >= 0 || challengeToAnswer.isPresent()) {
            begin(now);
            send();
        }
        return pingAt;
    }

    /** Returns the payload, valid until the next call, or null for a datagram that is forged, repeated or malformed. */
    public @Nullable Reader open(DataPath from, byte[] datagram, int length, long now) {
        if (length <= Seal.OVERHEAD || length > Limits.DATAGRAM_BYTES || Seal.linkId(datagram) != id) {
            return null;
        }
        long number = Seal.number(datagram, window.newest());
        int size = window.isFresh(number) ? receiving.open(number, datagram, length, opened) : -1;
        if (size < 0) {
            return null;
        }
        window.mark(number);
        try {
            readFrames(in.reset(opened, size), number, from, now);
        } catch (Malformed e) {
            return null;
        }
        boolean moved = number == window.newest() && !from.equals(path);
        if (moved && pathCheck != null && pathCheck.shouldChallenge(from, length, CHALLENGE_BYTES, now)) {
            out.truncate(0).u8(CHALLENGE).i64(pathCheck.token());
            sendTo(from);
        }
        return in;
    }

    private void readFrames(Reader in, long number, DataPath from, long now) throws Malformed {
        int flags = in.varint(PING | PONG | CHALLENGE | RESPONSE | NOTE | GOODBYE);
        goodbye |= (flags & GOODBYE) != 0;
        note = (flags & NOTE) != 0;
        if ((flags & PING) != 0) {
            pingToAnswer = (int) (number & 0xffff);
            pingArrivedAt = now;
        }
        if ((flags & PONG) != 0) {
            roundTrip.ponged(in.u16(), time(in), time(in), now);
        }
        if ((flags & CHALLENGE) != 0) {
            challengeToAnswer = OptionalLong.of(in.i64());
        }
        if ((flags & RESPONSE) != 0) {
            long response = in.i64();
            if (pathCheck != null && pathCheck.proves(from, response)) {
                path = from;
            }
        }
    }

    private static long time(Reader in) throws Malformed {
        return in.varlong(Nanos.MAX_MICROS) * Nanos.MICRO;
    }

    private void sendTo(DataPath path) {
        path.send(sealed, sending.seal(id, nextNumber++, out.array(), out.size(), sealed));
    }
}
