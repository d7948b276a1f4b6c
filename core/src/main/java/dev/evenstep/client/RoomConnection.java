package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Stats;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.PeerIntroduction;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.rollback.RoomClockEstimator;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.DatagramPath;
import dev.evenstep.transport.ResumableStream;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a member joined to its room: the control stream, which it dials again whenever that breaks or goes quiet, and
 * the datagram link, which plays on meanwhile.
 */
final class RoomConnection implements Transport.Inbox {

    // The room acknowledges within a second. TCP may sit out a long back-off after an outage, and a new connection is
    // quicker.
    private static final long STREAM_TIMEOUT = 4 * Nanos.SECOND;
    private static final long REDIAL_PAUSE = Nanos.SECOND;
    private static final int MAX_REDIRECTS = 8;

    /** How long the link too must be silent before a refused connection is taken to mean that the room is gone. */
    private static final long ROOM_GONE_AFTER = 3 * Nanos.SECOND;

    /** Takes what the room sends. */
    interface Listener extends PeerConnections.Listener {
        void message(Message message) throws MalformedException;

        void payload(ByteReader in) throws MalformedException;

        /** The room is out of reach for good. */
        void lost(Refusal why);
    }

    final ResumableStream stream;
    final RoomClockEstimator clock = new RoomClockEstimator();
    final PeerConnections peers;
    /** The longest round trip between the room and another player. */
    int farthestPingMillis;

    private final Transport transport;
    private Hello hello;
    private final boolean direct;
    private final Listener listener;
    private final IdleTimer linkSilence = new IdleTimer();
    private final IdleTimer streamSilence = new IdleTimer();
    private @Nullable DatagramLink link;

    /** A new connection that the room has not yet answered. */
    private @Nullable ControlChannel redialled;

    private int member;
    /** Its first link, which names this process to the room. */
    private int process;

    private int redirects;
    private boolean offered;
    private long tunnelledBytes;
    private long now;
    private boolean closed;

    RoomConnection(Transport transport, Hello hello, boolean direct, Listener listener) {
        this.direct = direct;
        peers = new PeerConnections(transport, listener);
        this.transport = transport;
        this.hello = hello;
        this.listener = listener;
        ControlChannel line = transport.dial();
        line.send(hello);
        stream = new ResumableStream(line);
    }

    /** This member's id; 0 until it is let in. */
    int member() {
        return member;
    }

    DatagramLink link() {
        return requireNonNull(link);
    }

    boolean isLinked() {
        return link != null && !closed;
    }

    boolean isReconnecting() {
        return isLinked() && linkSilence.nanos() > Nanos.SECOND;
    }

    Stats.Path path() {
        return link().isTunnelled() ? Stats.Path.TCP : peers.isAnyUsed() ? Stats.Path.DIRECT : Stats.Path.UDP;
    }

    /** The round trip to the farthest other player among {@code members}, or to the room if there is none. */
    double rttMillis(List<Lobby.Member> members) {
        double own = link().roundTrip().nanos() / Nanos.MILLI;
        return others(members)
                .mapToDouble(other -> peers.rttMillis(other.id()).orElse(own + other.pingMillis()))
                .max()
                .orElse(own);
    }

    /** The transport's datagrams, and those that came over the stream in their place. */
    Stats.Traffic traffic() {
        Stats.Traffic udp = transport.traffic();
        return new Stats.Traffic(udp.sentBytes(), udp.sentPackets(), udp.receivedBytes() + tunnelledBytes);
    }

    /** The time of the latest poll. */
    long now() {
        return now;
    }

    /** Hands over what has arrived, and only then judges the silence. */
    void poll(boolean inMatch) {
        now = transport.poll(this);
        long silent = linkSilence.nanos(now);
        long timeout = IdleTimer.TIMEOUT + (inMatch ? IdleTimer.AWAY_SEAT_TIMEOUT : 0);
        if (silent > timeout || stream.isOverfull()) {
            lose(
                    link == null ? Reason.UNREACHABLE : Reason.HOST_LOST,
                    "The host has not answered for " + timeout / Nanos.SECOND + " seconds.");
        } else if (isLinked()) {
            stream.sendAckIfDue(now);
            peers.update(link(), stream, now);
            // While nothing is expected of the stream, its silence means nothing.
            if (stream.isAttached() && !stream.awaitsAck() && !link().expectsMessage(now)) {
                streamSilence.reset();
            }
            if (streamSilence.nanos(now) > (stream.isAttached() || redialled != null ? STREAM_TIMEOUT : REDIAL_PAUSE)) {
                redial();
            }
        }
    }

    private void redial() {
        stream.detach();
        streamSilence.reset();
        redialled = transport.dial();
        redialled.send(new Resume(hello.code(), hello.token(), process, stream.received()));
    }

    @Override
    public void message(byte[] bytes, long arrivedNanos) {
        if (closed) {
            return;
        }
        streamSilence.reset();
        try {
            Message message = MessageCodec.decode(bytes);
            if (message instanceof Redirect redirect) {
                follow(redirect);
            } else if (redialled != null && message instanceof Ack ackMessage) {
                redirects = 0;
                stream.attach(redialled, ackMessage.received());
                redialled = null;
                offered = false;
                offer();
            } else if (redialled != null
                    && message instanceof Refused busy
                    && (busy.refusal().reason() == Reason.RATE_LIMITED
                            || busy.refusal().reason() == Reason.SERVER_FULL)) {
                // The member's place is still there, and the next try may get through.
                redialled = null;
            } else if (!stream.receive(message)) {
                return;
            } else if (message instanceof Refused refused
                    && refused.refusal().reason().isFinal()) {
                lose(refused.refusal().reason(), refused.refusal().message());
            } else if (link != null && message instanceof Tunnelled tunnelled) {
                tunnelledBytes += tunnelled.datagram().size();
                fromRoom(
                        null,
                        tunnelled.datagram().toArray(),
                        tunnelled.datagram().size(),
                        arrivedNanos);
            } else if (message instanceof PeerIntroduction && !direct) {
                throw new MalformedException("a direct path that was not asked for");
            } else if (message instanceof Welcome welcome) {
                welcomed(welcome);
            } else if (link != null) {
                listener.message(message);
            } else {
                throw new MalformedException("a message before the welcome");
            }
        } catch (MalformedException e) {
            misunderstood(e);
        }
    }

    /** A room that has moved welcomes its members again, with new keys and a clock that has stood still meanwhile. */
    private void welcomed(Welcome welcome) {
        process = link == null ? welcome.link() : process;
        member = welcome.member();
        redirects = 0;
        link = DatagramLink.toRoom(welcome, transport.path(), stream, clock);
        clock.resetConfidence();
        linkSilence.reset();
        offered = false;
        offer();
    }

    private void follow(Redirect redirect) throws MalformedException {
        if (++redirects > MAX_REDIRECTS) {
            throw new MalformedException("one redirection after another");
        }
        transport.redirect(redirect);
        if (link != null) {
            redial();
        } else {
            // The transport may have found the token that an earlier process used at that server.
            hello = hello.with(transport.token(), hello.credentials());
            ControlChannel line = transport.dial();
            line.send(hello);
            stream.attach(line, 0);
        }
    }

    void follow(Lobby lobby) {
        peers.follow(lobby, member);
        offer();
        farthestPingMillis =
                others(lobby.members()).mapToInt(Lobby.Member::pingMillis).max().orElse(0);
    }

    private Stream<Lobby.Member> others(List<Lobby.Member> members) {
        return members.stream().filter(other -> other.id() != member && !other.isSpectator());
    }

    /** Not even the room is told this machine's addresses until they are of use. */
    private void offer() {
        if (direct && !offered && peers.isUseful()) {
            offered = true;
            stream.send(new PeerOffer(transport.endpoints()));
        }
    }

    @Override
    public boolean datagram(DatagramPath from, byte[] bytes, int length, long arrivedNanos) {
        return isLinked()
                && (fromRoom(from, bytes, length, arrivedNanos) || peers.receive(from, bytes, length, arrivedNanos));
    }

    private boolean fromRoom(@Nullable DatagramPath from, byte[] bytes, int length, long arrivedNanos) {
        ByteReader payload = link().open(from, bytes, length, arrivedNanos);
        if (payload == null) {
            return false;
        }
        linkSilence.reset();
        try {
            if (link().hasNote()) {
                listener.message(MessageCodec.note(payload));
            } else if (payload.remaining() > 0) {
                listener.payload(payload);
            }
        } catch (MalformedException e) {
            misunderstood(e);
        }
        return true;
    }

    @Override
    public void closed(Refusal why, boolean unrecoverable) {
        if (link == null || (unrecoverable && linkSilence.nanos() > ROOM_GONE_AFTER)) {
            lose(link == null ? why.reason() : Reason.HOST_LOST, why.message());
        } else if (stream.isAttached() && !closed) {
            redial();
        } else {
            redialled = null;
        }
    }

    static Refusal misunderstanding(MalformedException e) {
        return new Refusal(Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage());
    }

    private void misunderstood(MalformedException e) {
        lose(Reason.BAD_MESSAGE, misunderstanding(e).message());
    }

    private void lose(Reason reason, String message) {
        if (!closed) {
            close();
            listener.lost(new Refusal(reason, message));
        }
    }

    /** Tells the room, if it can, that this member is not coming back. */
    void close() {
        if (!closed) {
            closed = true;
            stream.send(new Leave());
            if (link != null) {
                link.sendGoodbye(now);
            }
            transport.close();
        }
    }
}
