package dev.evenstep.transport;

import dev.evenstep.Bytes;
import dev.evenstep.Limits;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.DatagramHeader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.RttEstimator.Samples;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One end of a protected datagram link: between a member and its room, or between two members. Inside the {@link PacketCipher}:
 *
 * <pre>
 * | flags: 1 | pong? | challenge?: 8 | response?: 8 | payload, or nothing |
 * pong = | low bits of the ping's number: 2 | varint microseconds held | varint microseconds on this clock |
 * </pre>
 */
public final class DatagramLink {
    public static final int MAX_PLAINTEXT = Limits.DATAGRAM_BYTES - PacketCipher.OVERHEAD;

    private static final int PING = 1;
    private static final int PONG = 2;
    private static final int CHALLENGE = 4;
    private static final int RESPONSE = 8;
    private static final int NOTE = 16;
    private static final int GOODBYE = 32;
    private static final int NO_UDP = 64;
    private static final int AWAITS_ACK = 128;
    private static final int CHALLENGE_PLAINTEXT = 1 + Long.BYTES;
    private static final long PING_INTERVAL = 200 * Nanos.MILLI;
    // A member's first pings have its clock to set, and those of a direct path show that it is open.
    private static final long QUICK_PING_INTERVAL = 100 * Nanos.MILLI;
    private static final double NOTABLE_LOSS = 0.002;
    private static final int FIRST_PACKETS = 600;
    private static final int FIRST_IDLE_PACKETS = 20;

    private enum End {
        MEMBER,
        ROOM,
        PEER
    }

    private final End end;
    private final int id;
    private final PacketCipher sending;
    private final PacketCipher receiving;
    private final RttEstimator roundTrip;
    private final ReplayWindow window = new ReplayWindow();
    private final DatagramBuffers buffers;

    /** Only the room has it, to tell the member whether that should be getting a message. */
    private @Nullable ResumableStream stream;

    /** Only the room has it, and not on a tunnel-only link. */
    private @Nullable PathValidator pathValidator;

    /** Neither a direct path nor a tunnel-only link has one. */
    private @Nullable TcpFallback fallback;

    private @Nullable DatagramSender path;
    private long nextNumber;

    /** The highest number that has come by UDP, from any address. */
    private long newestByUdp = -1;

    private long begunAt;
    private boolean note;
    private boolean goodbye;
    private boolean awaitsAck;
    private long pingAt;
    private int pingToAnswer = -1;
    private long pingArrivedAt;
    private OptionalLong challengeToAnswer = OptionalLong.empty();

    private DatagramLink(
            End end, int id, PacketCipher sending, PacketCipher receiving, Samples samples, DatagramBuffers buffers) {
        this.buffers = buffers;
        this.end = end;
        this.id = id;
        this.sending = sending;
        this.receiving = receiving;
        roundTrip = new RttEstimator(samples);
    }

    /** A member's end, which only ever sends to the address that it dialled, and over {@code stream} if that fails. */
    public static DatagramLink toRoom(
            Welcome keys, PacketCipher.Factory ciphers, DatagramSender path, ResumableStream stream, Samples samples) {
        var link = new DatagramLink(
                End.MEMBER,
                keys.link(),
                ciphers.forKey(keys.upKey()),
                ciphers.forKey(keys.downKey()),
                samples,
                new DatagramBuffers());
        link.path = path;
        link.fallback = new TcpFallback(stream::tunnel, true);
        return link;
    }

    /** A room's end, which sends to the latest address that the member has proven. */
    public static DatagramLink toMember(
            Welcome keys,
            PacketCipher.Factory ciphers,
            ResumableStream stream,
            LongSupplier random,
            DatagramBuffers buffers) {
        PacketCipher down = ciphers.forKey(keys.downKey());
        var link =
                new DatagramLink(End.ROOM, keys.link(), down, ciphers.forKey(keys.upKey()), Samples.IGNORED, buffers);
        link.pathValidator = new PathValidator(random);
        link.fallback = new TcpFallback(stream::tunnel, false);
        link.stream = stream;
        return link;
    }

    /** Either end of a link whose datagrams all go over {@code stream}, unencrypted. It takes none that come another way. */
    public static DatagramLink tunnelOnly(boolean atRoom, int id, ResumableStream stream, Samples samples) {
        var link = new DatagramLink(
                atRoom ? End.ROOM : End.MEMBER,
                id,
                PacketCipher.NONE,
                PacketCipher.NONE,
                samples,
                new DatagramBuffers());
        link.path = stream::tunnel;
        link.stream = atRoom ? stream : null;
        return link;
    }

    /** An end of a direct path, which sends nowhere until it is given a {@link #path}. */
    public static DatagramLink toPeer(PeerIntroduction keys, PacketCipher.Factory ciphers, Samples samples) {
        return new DatagramLink(
                End.PEER,
                keys.link(),
                ciphers.forKey(keys.sendKey()),
                ciphers.forKey(keys.receiveKey()),
                samples,
                new DatagramBuffers());
    }

    public boolean isTunnelOnly() {
        return end != End.PEER && fallback == null;
    }

    public int id() {
        return id;
    }

    /** Whether it has any way to send. */
    public boolean hasPath() {
        return path != null || (fallback != null && fallback.hasBeenUsed());
    }

    /** Where its UDP goes. */
    public @Nullable DatagramSender path() {
        return path;
    }

    public void path(DatagramSender proven) {
        path = proven;
    }

    /** Whether the control stream carries it, in place of UDP. */
    public boolean isTunnelled() {
        return isTunnelOnly() || (fallback != null && fallback.isReliedOn());
    }

    /** The share of the other end's latest packets that have not arrived. */
    public double loss() {
        return window.missing();
    }

    /** The share that has not arrived in the long run. */
    public double usualLoss() {
        return window.usuallyMissing();
    }

    /** Whether losses are common enough for unpredicted input to be worth sending twice. */
    public boolean isLossy() {
        return usualLoss() > NOTABLE_LOSS;
    }

    /** The share that has come after a later one, in the long run. */
    public double usualReordering() {
        return window.usuallyOvertaken();
    }

    /** Whether the control stream should now be bringing something, from all that this link shows. */
    public boolean expectsMessage(long now) {
        return awaitsAck || (fallback != null && fallback.isUdpSilent(now));
    }

    public RttEstimator roundTrip() {
        return roundTrip;
    }

    /** Starts a packet with whatever the link has to say. Append the payload, then call {@link #send}. */
    public ByteWriter begin(long now) {
        // Without a path the packet goes nowhere, and the first round trip would wait for the next ping.
        boolean ping = now >= pingAt && hasPath();
        boolean pong = pingToAnswer >= 0 && hasPath();
        begunAt = now;
        int frames = (ping ? PING : 0) | (pong ? PONG : 0) | (challengeToAnswer.isPresent() ? RESPONSE : 0);
        int noUdp = fallback != null && fallback.isUdpSilent(now) ? NO_UDP : 0;
        ByteWriter out = buffers.plaintext;
        out.truncate(0).u8(frames | noUdp | (stream != null && stream.awaitsAck() ? AWAITS_ACK : 0));
        if (ping) {
            roundTrip.pinged((int) (nextNumber & 0xffff), now);
            boolean quick = end == End.PEER || (end == End.MEMBER && nextNumber < FIRST_PACKETS);
            // One ping is too few bytes to earn the room's challenge, so a member's second follows at once.
            boolean isFirst = end == End.MEMBER && nextNumber == 0;
            pingAt = now + (isFirst ? 0 : quick ? QUICK_PING_INTERVAL : PING_INTERVAL);
        }
        if (pong) {
            long heldMicros = Math.max(0, now - pingArrivedAt) / Nanos.MICRO;
            out.u16(pingToAnswer).varint(heldMicros).varint(now / Nanos.MICRO);
            pingToAnswer = -1;
        }
        if (challengeToAnswer.isPresent()) {
            out.i64(challengeToAnswer.getAsLong());
            challengeToAnswer = OptionalLong.empty();
        }
        return out;
    }

    /** Starts a packet of nothing but its payload. Append that, then call {@link #sendTo}. */
    public ByteWriter beginBare() {
        return buffers.plaintext.truncate(0).u8(0);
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
        if (hasPath()) {
            int length = encrypt();
            if (path != null) {
                path.send(buffers.encrypted, length);
            }
            if (fallback != null) {
                fallback.send(buffers.encrypted, length, begunAt);
            }
        }
    }

    /** Sends the packet that was begun to an address that is on trial. */
    public void sendTo(DatagramSender trial) {
        trial.send(buffers.encrypted, encrypt());
    }

    private int encrypt() {
        DatagramHeader.write(buffers.encrypted, id, nextNumber);
        return sending.encrypt(nextNumber++, buffers.plaintext.array(), buffers.plaintext.size(), buffers.encrypted);
    }

    /** Keeps the link measured while no match gives it packets to ride on. Returns when to call this again. */
    public long idle(long now) {
        if (!hasPath()) {
            return Nanos.NEVER;
        }
        // The member's pings set the pace. The room sends its own pings with its answers.
        boolean answers = end == End.ROOM;
        long dueAt = answers ? Math.max(pingAt, begunAt + PING_INTERVAL * 3 / 2) : pingAt;
        boolean owesPong = pingToAnswer >= 0 && (answers || nextNumber < FIRST_IDLE_PACKETS);
        if (now >= dueAt || owesPong || challengeToAnswer.isPresent()) {
            begin(now);
            send();
            pingAt = answers || nextNumber < FIRST_IDLE_PACKETS ? pingAt : now + PING_INTERVAL;
            return now + PING_INTERVAL * 3 / 2;
        }
        return dueAt;
    }

    /**
     * Returns the payload, valid until a link with the same buffers opens another, or null for a datagram that is forged, repeated or malformed.
     *
     * @param from null if it came over the control stream
     */
    public @Nullable ByteReader open(@Nullable DatagramSender from, byte[] datagram, int length, long now) {
        boolean fits = length > DatagramHeader.BYTES && length <= Limits.DATAGRAM_BYTES;
        if (!fits || DatagramHeader.linkId(datagram) != id || (from != null && isTunnelOnly())) {
            return null;
        }
        long number = DatagramHeader.number(datagram, window.newest());
        boolean fresh = window.isFresh(number);
        // A datagram may come both by UDP and over the stream. The slower copy is not used, but shows that its way is
        // open,
        // unless UDP has brought that number before.
        boolean newToItsWay = from == null || number > newestByUdp;
        boolean secondCopy =
                fallback != null && (from == null || fallback.isInUse(now)) && newToItsWay && window.covers(number);
        boolean wanted = fresh || secondCopy;
        int size = wanted ? receiving.decrypt(number, datagram, length, buffers.decrypted) : PacketCipher.NOT_AUTHENTIC;
        if (size == PacketCipher.NOT_AUTHENTIC) {
            return null;
        }
        if (roundTrip.isCongested()) {
            window.excuse(number);
        }
        window.mark(number);
        if (from != null) {
            newestByUdp = Math.max(newestByUdp, number);
        }
        if (fallback != null) {
            boolean hasNoUdp = (buffers.decrypted[0] & NO_UDP) != 0;
            if (from == null) {
                fallback.tunnelPassed(now);
            } else {
                fallback.udpPassed(hasNoUdp, now);
            }
            if (number == window.newest()) {
                fallback.told(hasNoUdp);
            }
        }
        try {
            if (fresh) {
                readFrames(buffers.reader.reset(buffers.decrypted, size), number, now);
            }
        } catch (MalformedException e) {
            return null;
        }
        if (pathValidator != null && from != null && number == window.newest() && !from.equals(path)) {
            challenge(pathValidator, from, length, length - size, now);
        }
        return fresh ? buffers.reader : null;
    }

    private void challenge(PathValidator validator, DatagramSender unproven, int received, int overhead, long now) {
        if (validator.shouldChallenge(unproven, received, overhead + CHALLENGE_PLAINTEXT, now)) {
            buffers.plaintext.truncate(0).u8(CHALLENGE).i64(validator.token());
            sendTo(unproven);
        }
    }

    private void readFrames(ByteReader in, long number, long now) throws MalformedException {
        int flags = in.u8();
        awaitsAck = (flags & AWAITS_ACK) != 0;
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
            DatagramSender proven = pathValidator == null ? null : pathValidator.provenBy(response);
            if (proven != null) {
                path = proven;
            }
        }
    }

    private static long time(ByteReader in) throws MalformedException {
        return in.varlong(Nanos.MAX_MICROS) * Nanos.MICRO;
    }
}
