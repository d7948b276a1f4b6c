package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.input.PartSource;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.ReplicationTag;
import dev.evenstep.protocol.RoomViewHeader;
import dev.evenstep.replication.ViewSender;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.PacketCipher;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One process of one member in a match with views: the datagrams that bring its input up and take its views down, within
 * its budget. A view that no datagram can hold goes by the control stream.
 *
 * <pre>
 * up   = | ReplicationTag | epoch | ack | from? | a span for each of its seats, if they are present |
 * down = | ReplicationTag | RoomViewHeader | author? | view? |
 * </pre>
 */
final class ReplicationChannel {

    // A datagram's IPv6 and UDP headers and its seal. Then what TCP's acknowledgements and a last, long part may add.
    private static final int PACKET_OVERHEAD = 48 + PacketCipher.OVERHEAD;
    private static final double SHARE_USED = 0.97;
    private static final double BURST_SECONDS = 0.04;

    final Member member;
    final int run;
    final MemberInputBuffer input;
    final ViewSender views = new ViewSender();

    private final MatchClock clock;
    private final double budget;
    private ByteWriter payload = new ByteWriter();

    private final RoomViewHeader header = new RoomViewHeader();
    private int echoedEpoch = PresenceEpoch.UNKNOWN;
    private double credit;
    private double owed;
    private long creditAt;
    private long streamBytes;
    private int delay;

    /** The tick of the newest view that it was sent. */
    private int shownTick = -1;

    /** It has had the {@link DelayedViews}' effects before the one of this number, or came too late for them. */
    long nextDelayedEffect;

    ReplicationChannel(Member member, int run, GameInfo game, Rules rules, MatchClock clock, long now) {
        this.member = member;
        this.run = run;
        this.clock = clock;
        input = new MemberInputBuffer(game, clock);
        budget = SHARE_USED * (member.local ? Limits.VIEW_BUDGET : rules.views().budget());
        creditAt = now;
        streamBytes = member.stream.wireBytes();
        delay = member.delay.orElse(0);
        member.views = this;
    }

    int delay() {
        return delay;
    }

    /** Reads a packet after its run. Returns whether the member, being away, is back and wants its seats. */
    boolean receive(ByteReader in, long now) throws MalformedException {
        int epoch = in.varint();
        views.acknowledge(in);
        echoedEpoch = Math.max(echoedEpoch, epoch);
        if (epoch == input.epoch() && input.isPresent()) {
            input.read(in, now);
        }
        return epoch == input.epoch() && !input.isPresent() && !member.seats.isEmpty() && views.isHeard();
    }

    /** Queues an effect if one of the member's seats {@code hears} it. */
    void offer(Effect effect, IntPredicate hears) {
        boolean heard = member.seats.isEmpty() && hears.test(Viewable.SPECTATOR);
        for (int i = 0; i < member.seats.size(); i++) {
            heard |= hears.test(member.seats.get(i));
        }
        if (heard) {
            views.add(effect);
        }
    }

    private IntUnaryOperator priorities(PartSource source) {
        List<Integer> seats = member.seats;
        int first = seats.isEmpty() ? Viewable.SPECTATOR : seats.get(0);
        return seats.size() <= 1
                ? part -> source.priority(part, first)
                : part -> seats.stream()
                        .mapToInt(seat -> source.priority(part, seat))
                        .max()
                        .orElseThrow();
    }

    /** Sends a packet, with a view of {@code source} if there is one and the budget allows. {@code author} is as {@link AuthoritativeWorld#authority}. */
    void send(@Nullable PartSource source, int author, long now) {
        if (delay != member.delay.orElse(0)) {
            delay = member.delay.orElse(0);
            member.send(new Delay(OptionalInt.of(delay)));
        }
        earn(now);

        ByteWriter packet = member.link.begin(now);
        int most = DatagramLink.MAX_PLAINTEXT - packet.size();
        int enough = (int) Math.min(most, credit - PACKET_OVERHEAD - packet.size());
        write(source, author, credit > 0 && !views.isWaiting(), enough, most);
        if (payload.size() <= most) {
            packet.raw(payload.array(), payload.size());
        } else {
            sendByStream();
        }
        credit -= PACKET_OVERHEAD + packet.size();
        member.link.send();
    }

    /** Other members decide much of what the stream carries, such as notes, so that can never take more than half. */
    private void earn(long now) {
        double earned = budget * (now - creditAt) / Nanos.SECOND;
        creditAt = now;
        owed = Math.min(budget, owed + (member.stream.wireBytes() - streamBytes));
        streamBytes = member.stream.wireBytes();
        double repaid = Math.min(owed, earned / 2);
        owed -= repaid;
        credit = Math.min(budget * BURST_SECONDS, credit + earned - repaid);
    }

    /** Sends, reliably, all that the member lacks of the game as it has ended. */
    void finish(AuthoritativeWorld world) {
        views.discardInFlight();
        write(world.source(), world.authority(), true, Integer.MAX_VALUE, Integer.MAX_VALUE);
        sendByStream();
    }

    private void sendByStream() {
        views.await();
        long before = member.stream.wireBytes();
        ChunkedTransfer.send(member.stream, TransferKind.VIEW, run, Bytes.of(payload.toArray()));
        credit -= member.stream.wireBytes() - before;
        streamBytes += member.stream.wireBytes() - before;
        // A buffer that has grown for one large view is not kept.
        payload = new ByteWriter();
    }

    int shownTick() {
        return shownTick;
    }

    private void write(@Nullable PartSource source, int author, boolean withView, int enough, int most) {
        header.epoch = input.epoch();
        header.seats = input.isPresent() && echoedEpoch != input.epoch() ? input.seats() : List.of();
        header.slipTicks = clock.slip();
        if (input.isPresent()) {
            input.report(header, source == null ? 0 : source.tick());
        }
        header.write(payload.truncate(0).varint(ReplicationTag.ofRun(run)));
        if (withView && source != null) {
            shownTick = source.tick();
            views.write(payload.varint(author), source, priorities(source), enough, most);
        }
    }

    void pack(ByteWriter out) {
        input.pack(out.varint(delay).signed(shownTick).varint(nextDelayedEffect));
        views.pack(out);
    }

    ReplicationChannel unpack(ByteReader in) throws MalformedException {
        delay = in.varint();
        shownTick = (int) in.signed();
        nextDelayedEffect = in.varlong(Long.MAX_VALUE);
        input.unpack(in);
        views.unpack(in);
        return this;
    }
}
