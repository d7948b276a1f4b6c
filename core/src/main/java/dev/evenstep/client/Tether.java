package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Stats;
import dev.evenstep.link.DataPath;
import dev.evenstep.link.Link;
import dev.evenstep.link.Silence;
import dev.evenstep.play.RoomClock;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Beat;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Introduction;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Offer;
import dev.evenstep.wire.Message.Redirect;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Resume;
import dev.evenstep.wire.Message.Tunnelled;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Resumable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a member joined to its room: the control stream, which it dials again whenever that breaks or goes quiet, and
 * the datagram link, which plays on meanwhile.
 */
final class Tether implements Transport.Inbox {

    // The room acknowledges within a second. TCP may sit out a long back-off after an outage, and a new connection is
    // quicker.
    private static final long STREAM_PATIENCE = 4 * Nanos.SECOND;
    private static final long REDIAL_PAUSE = Nanos.SECOND;
    private static final int MOST_REDIRECTS = 8;

    /** How long the link too must be silent before a refused connection is taken to mean that the room is gone. */
    private static final long GONE = 3 * Nanos.SECOND;

    /** Takes what the room sends. */
    interface Listener extends Shortcuts.Listener {
        void message(Message message) throws Malformed;

        void payload(Reader in) throws Malformed;

        /** The room is out of reach for good. */
        void lost(Refusal why);
    }

    final Resumable stream;
    final RoomClock clock = new RoomClock();
    final Shortcuts shortcuts;
    /** The longest round trip between the room and another player. */
    int farthestPingMillis;

    private final Transport transport;
    private Hello hello;
    private final boolean direct;
    private final Listener listener;
    private final Silence linkSilence = new Silence();
    private final Silence streamSilence = new Silence();
    private @Nullable Link link;

    /** A new connection that the room has not yet answered. */
    private @Nullable Line redialled;

    private int member;
    /** Its first link, which names this process to the room. */
    private int process;

    private int redirects;
    private boolean offered;
    private long tunnelledBytes;
    private long now;
    private boolean closed;

    Tether(Transport transport, Hello hello, boolean direct, Listener listener) {
        this.direct = direct;
        shortcuts = new Shortcuts(transport, listener);
        this.transport = transport;
        this.hello = hello;
        this.listener = listener;
        Line line = transport.dial();
        line.send(hello);
        stream = new Resumable(line);
    }

    /** This member's id; 0 until it is let in. */
    int member() {
        return member;
    }

    Link link() {
        return requireNonNull(link);
    }

    boolean isLinked() {
        return link != null && !closed;
    }

    boolean isReconnecting() {
        return isLinked() && linkSilence.nanos() > Nanos.SECOND;
    }

    Stats.Path path() {
        return link().isTunnelled() ? Stats.Path.TCP : shortcuts.isAnyUsed() ? Stats.Path.DIRECT : Stats.Path.UDP;
    }

    /** The round trip to the farthest other player among {@code members}, or to the room if there is none. */
    double rttMillis(List<Lobby.Member> members) {
        double own = link().roundTrip().nanos() / Nanos.MILLI;
        return others(members)
                .mapToDouble(other -> shortcuts.rttMillis(other.id()).orElse(own + other.pingMillis()))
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
        long patience = Silence.LIMIT + (inMatch ? Silence.GRACE : 0);
        if (silent > patience || stream.isOverfull()) {
            lose(
                    link == null ? Reason.UNREACHABLE : Reason.HOST_LOST,
                    "The host has not answered for " + patience / Nanos.SECOND + " seconds.");
        } else if (isLinked()) {
            stream.beat(now);
            shortcuts.update(link(), stream, now);
            // While nothing is expected of the stream, its silence means nothing.
            if (stream.isAttached() && !stream.awaitsBeat() && !link().expectsMessage(now)) {
                streamSilence.reset();
            }
            if (streamSilence.nanos(now)
                    > (stream.isAttached() || redialled != null ? STREAM_PATIENCE : REDIAL_PAUSE)) {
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
            Message message = Messages.decode(bytes);
            if (message instanceof Redirect redirect) {
                follow(redirect);
            } else if (redialled != null && message instanceof Beat beat) {
                redirects = 0;
                stream.attach(redialled, beat.received());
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
            } else if (message instanceof Introduction && !direct) {
                throw new Malformed("a direct path that was not asked for");
            } else if (message instanceof Welcome welcome) {
                welcomed(welcome);
            } else if (link != null) {
                listener.message(message);
            } else {
                throw new Malformed("a message before the welcome");
            }
        } catch (Malformed e) {
            misunderstood(e);
        }
    }

    /** A room that has moved welcomes its members again, with new keys and a clock that has stood still meanwhile. */
    private void welcomed(Welcome welcome) {
        process = link == null ? welcome.link() : process;
        member = welcome.member();
        redirects = 0;
        link = Link.toRoom(welcome, transport.path(), stream, clock);
        clock.doubt();
        linkSilence.reset();
        offered = false;
        offer();
    }

    private void follow(Redirect redirect) throws Malformed {
        if (++redirects > MOST_REDIRECTS) {
            throw new Malformed("one redirection after another");
        }
        transport.redirect(redirect);
        if (link != null) {
            redial();
        } else {
            // The transport may have found the token that an earlier process used at that server.
            hello = hello.with(transport.token(), hello.credentials());
            Line line = transport.dial();
            line.send(hello);
            stream.attach(line, 0);
        }
    }

    void follow(Lobby lobby) {
        shortcuts.follow(lobby, member);
        offer();
        farthestPingMillis =
                others(lobby.members()).mapToInt(Lobby.Member::pingMillis).max().orElse(0);
    }

    private Stream<Lobby.Member> others(List<Lobby.Member> members) {
        return members.stream().filter(other -> other.id() != member && !other.isSpectator());
    }

    /** Not even the room is told this machine's addresses until they are of use. */
    private void offer() {
        if (direct && !offered && shortcuts.isUseful()) {
            offered = true;
            stream.send(new Offer(transport.endpoints()));
        }
    }

    @Override
    public boolean datagram(DataPath from, byte[] bytes, int length, long arrivedNanos) {
        return isLinked()
                && (fromRoom(from, bytes, length, arrivedNanos)
                        || shortcuts.receive(from, bytes, length, arrivedNanos));
    }

    private boolean fromRoom(@Nullable DataPath from, byte[] bytes, int length, long arrivedNanos) {
        Reader payload = link().open(from, bytes, length, arrivedNanos);
        if (payload == null) {
            return false;
        }
        linkSilence.reset();
        try {
            if (link().hasNote()) {
                listener.message(Messages.note(payload));
            } else if (payload.remaining() > 0) {
                listener.payload(payload);
            }
        } catch (Malformed e) {
            misunderstood(e);
        }
        return true;
    }

    @Override
    public void closed(Refusal why, boolean hopeless) {
        if (link == null || (hopeless && linkSilence.nanos() > GONE)) {
            lose(link == null ? why.reason() : Reason.HOST_LOST, why.message());
        } else if (stream.isAttached() && !closed) {
            redial();
        } else {
            redialled = null;
        }
    }

    static Refusal misunderstanding(Malformed e) {
        return new Refusal(Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage());
    }

    private void misunderstood(Malformed e) {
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
