package dev.evenstep.transport;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Stats;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ack;
import dev.evenstep.protocol.Message.FirstMessage;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.InviteSecret;
import dev.evenstep.protocol.Message.Leave;
import dev.evenstep.protocol.Message.Preconnect;
import dev.evenstep.protocol.Message.RateLimits;
import dev.evenstep.protocol.Message.Recovered;
import dev.evenstep.protocol.Message.RecoveryPlan;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Resume;
import dev.evenstep.protocol.Message.Tunnelled;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.RoomClockEstimator;
import dev.evenstep.time.Timeouts;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a member joined to its room. It has the control stream, which it dials again whenever that breaks or goes quiet, and the
 * datagram link, which plays on meanwhile.
 */
public final class RoomConnection implements ClientIoDriver.Inbox {
    // The room acknowledges within a second. TCP may sit out a long back-off after an outage, and a new connection is
    // quicker.
    private static final long STREAM_TIMEOUT = 4 * Nanos.SECOND;
    private static final long REDIAL_PAUSE = Nanos.SECOND;

    /** The same, for a room that may be recovered, which should then find its members soon. */
    private static final long RECOVERY_REDIAL_PAUSE = 400 * Nanos.MILLI;

    /** How long a member that has two places to try gives the room, between its tries of the backup. */
    private static final long ROOM_TURN = 1500 * Nanos.MILLI;

    /** How long the link too must be silent before a refused connection is taken to mean that the room is gone. */
    private static final long ROOM_GONE_AFTER = 3 * Nanos.SECOND;

    /** Long enough for several tries of the backup. */
    private static final long BACKUP_TIMEOUT = 12 * Nanos.SECOND;

    /** Takes what arrives. */
    public interface Listener {
        void onMessage(Message message) throws MalformedException;

        void onMatchPacket(ByteReader in) throws MalformedException;

        /** A datagram that is not the room's. Returns whether it was an authentic and fresh one of a direct path. */
        boolean onOtherDatagram(DatagramSender from, byte[] bytes, int length, long arrivedNanos);

        /** The room is out of reach for good. */
        void onLost(Refusal why);
    }

    private final ClientIoDriver driver;

    private final ResumableStream stream;
    private final RequestPacer requests;
    private final RoomClockEstimator clock = new RoomClockEstimator();
    private final IdleTimer linkSilence = new IdleTimer();
    private final IdleTimer streamSilence = new IdleTimer();
    private Hello hello;

    /** Whoever polled last. */
    private @Nullable Listener listener;

    /** Null until the room has let it in. */
    private @Nullable DatagramLink link;

    /** A new connection that the room has not yet answered. */
    private @Nullable ControlChannel redialled;

    private RecoveryPlan plan = RecoveryPlan.NONE;
    private int roomEpoch;

    /** Whether the latest connection was dialled to the room's backup, which has not answered it yet. */
    private boolean atBackup;

    /** When to try the backup, if the room is silent by then. */
    private long backupDueAt;

    private int memberId;

    /** The id of its first link, which names this process to the room. */
    private int processId;

    private int admissions;
    private long tunnelledBytes;
    private long now;
    private boolean closed;

    /** Dials, and says {@code hello}. */
    public RoomConnection(ClientIoDriver driver, Hello hello) {
        this.driver = driver;
        this.hello = hello;
        stream = new ResumableStream(dial(hello));
        requests = new RequestPacer(stream);
    }

    private ControlChannel dial(FirstMessage first) {
        ControlChannel channel = driver.dial();
        channel.send(first);
        return channel;
    }

    public ResumableStream stream() {
        return stream;
    }

    /** The way into the {@link #stream} for whatever the member's user can cause at will. */
    public RequestPacer requests() {
        return requests;
    }

    public RoomClockEstimator clock() {
        return clock;
    }

    /** 0 until it is let in. */
    public int memberId() {
        return memberId;
    }

    /** How often the room has let it in or taken it back. Each time, its address may have changed. */
    public int admissions() {
        return admissions;
    }

    public DatagramLink link() {
        return requireNonNull(link);
    }

    public boolean isLinked() {
        return link != null && !closed;
    }

    public boolean isReconnecting() {
        return isLinked() && linkSilence.nanos() > Nanos.SECOND;
    }

    /** The address of the host that would carry the room on, with its key; empty if there is none. */
    public Optional<String> backup() {
        return Optional.of(plan.backup()).filter(address -> !address.isEmpty());
    }

    /** The driver's datagrams, and those that came over the stream in their place. */
    public Stats.Traffic traffic() {
        return driver.traffic().plus(new Stats.Traffic(0, 0, tunnelledBytes));
    }

    /** The time of the latest poll. */
    public long now() {
        return now;
    }

    /** Hands over what has arrived, and only then judges the silence. */
    public void poll(Listener listener) {
        this.listener = listener;
        now = driver.poll(this);
        long timeout = link == null ? Timeouts.ADMISSION : Timeouts.LOBBY_SILENCE;
        if (linkSilence.nanos(now) > timeout || stream.isOverfull()) {
            String message = "The host has not answered for " + timeout / Nanos.SECOND + " seconds.";
            lose(link == null ? Reason.UNREACHABLE : Reason.HOST_LOST, message);
        } else if (isLinked()) {
            stream.sendAckIfDue(now);
            requests.flush(now);
            // While nothing is expected of the stream, its silence means nothing.
            if (stream.isAttached() && !stream.awaitsAck() && !link().expectsMessage(now)) {
                streamSilence.reset();
            }
            redialIfDue();
        }
    }

    private void redialIfDue() {
        if (redialled != null && redialled.isHandshaking()) {
            streamSilence.reset();
        }
        boolean isRoomSilent = linkSilence.nanos() > Timeouts.FAILOVER;
        long pause = isRecoverable() ? RECOVERY_REDIAL_PAUSE : REDIAL_PAUSE;
        boolean isDue = streamSilence.nanos(now) > (stream.isAttached() || redialled != null ? STREAM_TIMEOUT : pause);
        if (isRoomSilent && !atBackup && !plan.backup().isEmpty() && now >= backupDueAt) {
            dialBackup();
        } else if (isDue || (atBackup && !isRoomSilent)) {
            // A member that hears its room again must not be taken over too.
            redial();
        }
    }

    private boolean isRecoverable() {
        return plan.restarts() || !plan.backup().isEmpty();
    }

    private void redial() {
        leaveBackup();
        resume(driver.dial());
    }

    private void dialBackup() {
        backupDueAt = Nanos.NEVER;
        driver.dialBackup(plan.backup()).ifPresent(channel -> {
            atBackup = true;
            resume(channel);
        });
    }

    /** The room itself gets a turn before the backup has its next, since it may have been restarted. */
    private void leaveBackup() {
        backupDueAt = atBackup ? now + ROOM_TURN : backupDueAt;
        atBackup = false;
    }

    private void resume(ControlChannel channel) {
        stream.detach();
        streamSilence.reset();
        redialled = channel;
        channel.send(new Resume(hello.code(), hello.token(), processId, stream.received(), stream.sent(), roomEpoch));
    }

    @Override
    public void message(byte[] bytes, long arrivedNanos) {
        if (closed) {
            return;
        }
        try {
            Message message = MessageCodec.decode(bytes);
            // A transport may carry its datagrams by another way, so they do not show that the stream passes.
            if (!(message instanceof Tunnelled && isLinked() && link().isTunnelOnly())) {
                streamSilence.reset();
            }
            if (message instanceof Tunnelled tunnelled) {
                byte[] datagram = tunnelled.datagram().toArray();
                tunnelledBytes += datagram.length;
                fromRoom(null, datagram, datagram.length, arrivedNanos);
            } else if (message instanceof Redirect redirect) {
                onRedirect(redirect);
            } else if (!answersRedial(message) && stream.receive(message)) {
                onStreamMessage(message);
            }
        } catch (MalformedException e) {
            fail(e);
        }
    }

    private boolean answersRedial(Message message) throws MalformedException {
        if (redialled == null) {
            return false;
        } else if (message instanceof Ack ack) {
            stream.attach(redialled, ack.received());
            if (atBackup) {
                expectNewPlan();
            }
            onAdmitted();
        } else if (!(message instanceof Refused refused
                && (atBackup || isBusy(refused.refusal()) || isPremature(refused.refusal())))) {
            return false;
        }
        leaveBackup();
        redialled = null;
        return true;
    }

    /** The room is now at another host, which has a backup of its own. */
    private void expectNewPlan() {
        plan = new RecoveryPlan(roomEpoch, true, "");
    }

    /** After such a refusal the member's place is still there, and the next try may get through. */
    private static boolean isBusy(Refusal why) {
        return why.reason() == Reason.RATE_LIMITED || why.reason() == Reason.SERVER_FULL;
    }

    /** A node that is asked after a dead one's room may not know of this member, while the backup does. */
    private boolean isPremature(Refusal why) {
        return why.reason() == Reason.HOST_LOST && backup().isPresent() && linkSilence.nanos() < BACKUP_TIMEOUT;
    }

    private void onStreamMessage(Message message) throws MalformedException {
        if (message instanceof Refused refused && refused.refusal().reason().isFinal()) {
            lose(refused.refusal().reason(), refused.refusal().message());
        } else if (message instanceof Welcome welcome) {
            onWelcome(welcome);
        } else if (link == null) {
            throw new MalformedException("a message before the welcome");
        } else if (message instanceof RateLimits limits) {
            requests.setLimits(limits);
        } else if (message instanceof InviteSecret invite) {
            driver.inviteSecret(invite.secret());
        } else if (message instanceof Preconnect next) {
            driver.preconnect(next.address());
        } else if (message instanceof RecoveryPlan next) {
            plan = next;
            backup().ifPresent(driver::onBackupNamed);
            roomEpoch = next.epoch();
            backupDueAt = 0;
        } else if (message instanceof Recovered recovered) {
            roomEpoch = recovered.epoch();
            requireNonNull(listener).onMessage(message);
        } else {
            requireNonNull(listener).onMessage(message);
        }
    }

    /** A room that has been recovered welcomes its members again, with new keys and another clock. */
    private void onWelcome(Welcome welcome) {
        if (link == null) {
            processId = welcome.link();
        }
        memberId = welcome.member();
        link = driver.datagrams()
                .map(udp -> DatagramLink.toRoom(welcome, udp.ciphers(), udp.toRoom(), stream, clock::sample))
                .orElseGet(() -> DatagramLink.tunnelOnly(false, welcome.link(), stream, clock::sample));
        clock.unset();
        linkSilence.reset();
        onAdmitted();
    }

    private void onAdmitted() {
        admissions++;
        driver.admitted();
    }

    private void onRedirect(Redirect redirect) throws MalformedException {
        driver.redirect(redirect);
        if (atBackup) {
            // The backup takes the room to be alive there. If it is not, the plan still holds.
            redial();
        } else if (link != null) {
            expectNewPlan();
            redial();
        } else {
            // The driver may have found the token that an earlier process used at that server.
            hello = hello.with(driver.token(), hello.credentials());
            stream.attach(dial(hello), 0);
        }
    }

    @Override
    public boolean datagram(DatagramSender from, byte[] bytes, int length, long arrivedNanos) {
        return fromRoom(from, bytes, length, arrivedNanos)
                || (isLinked() && requireNonNull(listener).onOtherDatagram(from, bytes, length, arrivedNanos));
    }

    private boolean fromRoom(@Nullable DatagramSender from, byte[] bytes, int length, long arrivedNanos) {
        ByteReader payload = isLinked() ? link().open(from, bytes, length, arrivedNanos) : null;
        if (payload == null) {
            return false;
        }
        linkSilence.reset();
        try {
            if (link().hasNote()) {
                requireNonNull(listener).onMessage(MessageCodec.NOTE.read(payload));
            } else if (payload.remaining() > 0) {
                requireNonNull(listener).onMatchPacket(payload);
            }
        } catch (MalformedException e) {
            fail(e);
        }
        return true;
    }

    @Override
    public void closed(Refusal why, boolean unrecoverable) {
        if (link == null || (unrecoverable && !isRecoverable() && linkSilence.nanos() > ROOM_GONE_AFTER)) {
            lose(link == null ? why.reason() : Reason.HOST_LOST, why.message());
        } else if (stream.isAttached() && !closed) {
            redial();
        } else {
            leaveBackup();
            redialled = null;
        }
    }

    public static Refusal unreadable(MalformedException e) {
        return new Refusal(Reason.BAD_MESSAGE, "The host sent what this client cannot read: " + e.getMessage());
    }

    private void fail(MalformedException e) {
        lose(Reason.BAD_MESSAGE, unreadable(e).message());
    }

    private void lose(Reason reason, String message) {
        if (!closed) {
            close();
            requireNonNull(listener).onLost(new Refusal(reason, message));
        }
    }

    /** Tells the room, if it can, that this member is not coming back. */
    public void close() {
        if (!closed) {
            closed = true;
            stream.send(new Leave());
            if (link != null) {
                link.sendGoodbye(now);
            }
            driver.close();
        }
    }
}
