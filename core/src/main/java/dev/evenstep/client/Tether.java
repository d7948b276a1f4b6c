package dev.evenstep.client;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.link.Link;
import dev.evenstep.link.Silence;
import dev.evenstep.play.RoomClock;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Beat;
import dev.evenstep.wire.Message.Hello;
import dev.evenstep.wire.Message.Leave;
import dev.evenstep.wire.Message.Refused;
import dev.evenstep.wire.Message.Resume;
import dev.evenstep.wire.Message.Welcome;
import dev.evenstep.wire.Messages;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Resumable;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a member joined to its room: the control stream, which it dials again whenever that breaks or goes quiet, and
 * the datagram link, which plays on meanwhile.
 */
final class Tether implements Transport.Inbox {
    private static final long FIRST_DATAGRAM_PATIENCE = 8 * Nanos.SECOND;

    // The room beats once a second. TCP may sit out a long back-off after an outage, and a new connection is quicker.
    private static final long STREAM_PATIENCE = 4 * Nanos.SECOND;
    private static final long REDIAL_PAUSE = Nanos.SECOND;

    /** How long the link too must be silent before a refused connection is taken to mean that the room is gone. */
    private static final long GONE = 3 * Nanos.SECOND;

    /** Takes what the room sends. */
    interface Listener {
        void message(Message message) throws Malformed;

        void payload(Reader in) throws Malformed;

        /** The room is out of reach for good. */
        void lost(Refusal why);
    }

    final Resumable stream;
    final RoomClock clock = new RoomClock();

    private final Transport transport;
    private final Hello hello;
    private final Listener listener;
    private final Silence linkSilence = new Silence();
    private final Silence streamSilence = new Silence();
    private @Nullable Link link;

    /** A new connection that the room has not yet answered. */
    private @Nullable Line redialled;

    private int member;
    private long now;
    private boolean closed;

    Tether(Transport transport, Hello hello, Listener listener) {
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

    /** The time of the latest poll. */
    long now() {
        return now;
    }

    /** Hands over what has arrived, and only then judges the silence. */
    void poll(boolean inMatch) {
        now = transport.poll(this);
        long silent = linkSilence.nanos(now);
        long patience = Silence.LIMIT + (inMatch ? Silence.GRACE : 0);
        if (link != null
                && !clock.isSet()
                && silent > FIRST_DATAGRAM_PATIENCE
                && streamSilence.nanos() < 2 * Nanos.SECOND) {
            lose(Reason.UNREACHABLE, "The host answers over TCP but not over UDP. Open its port for both.");
        } else if (silent > patience || stream.isOverfull()) {
            lose(
                    link == null ? Reason.UNREACHABLE : Reason.HOST_LOST,
                    "The host has not answered for " + patience / Nanos.SECOND + " seconds.");
        } else if (isLinked()) {
            stream.beat(now);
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
        redialled.send(new Resume(hello.code(), hello.token(), link().id(), stream.received()));
    }

    @Override
    public void message(byte[] bytes) {
        if (closed) {
            return;
        }
        streamSilence.reset();
        try {
            Message message = Messages.decode(bytes);
            if (redialled != null && message instanceof Beat beat) {
                stream.attach(redialled, beat.received());
                redialled = null;
            } else if (redialled != null
                    && message instanceof Refused busy
                    && busy.refusal().reason() == Reason.RATE_LIMITED) {
                // The member's place is still there, and the next try may get through.
                redialled = null;
            } else if (!stream.receive(message)) {
                return;
            } else if (message instanceof Refused refused
                    && refused.refusal().reason().isFinal()) {
                lose(refused.refusal().reason(), refused.refusal().message());
            } else if (link != null) {
                listener.message(message);
            } else if (message instanceof Welcome welcome) {
                member = welcome.member();
                link = Link.toRoom(welcome, transport.path(), clock);
                linkSilence.reset();
            } else {
                throw new Malformed("a message before the welcome");
            }
        } catch (Malformed e) {
            misunderstood(e);
        }
    }

    @Override
    public boolean datagram(byte[] bytes, int length, long arrivedNanos) {
        Reader payload = isLinked() ? link().open(transport.path(), bytes, length, arrivedNanos) : null;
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
