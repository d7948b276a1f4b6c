package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.link.Link;
import dev.evenstep.link.Seal;
import dev.evenstep.log.Source;
import dev.evenstep.view.ViewSender;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Delay;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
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
 * up   = | run * 2 | stint | ack | from? | a span for each of its seats, if they are present |
 * down = | run * 2 | stint and flag | seats? | slip | received, earliness, late, taken*, if present | world? | view? |
 * </pre>
 */
final class ViewFeed {

    // A datagram's IPv6 and UDP headers and its seal. Then what TCP's acknowledgements and a last, long part may add.
    private static final int PACKET_OVERHEAD = 48 + Seal.OVERHEAD;
    private static final double SHARE_USED = 0.97;
    private static final double BURST_SECONDS = 0.04;

    final Member member;
    final int run;
    final OfferedInput input;
    final ViewSender views = new ViewSender();

    private final MatchClock clock;
    private final double budget;
    private Writer payload = new Writer();

    private int heardStint = -1;
    private double credit;
    private double owed;
    private long creditAt;
    private long streamBytes;
    private int delay;

    /** The tick of the newest view that it was sent. */
    private int shownTick = -1;

    /** It has had the {@link DelayedViews}' effects before the one of this number, or came too late for them. */
    long nextDelayedEffect;

    ViewFeed(Member member, int run, GameInfo game, Rules rules, MatchClock clock, long now) {
        this.member = member;
        this.run = run;
        this.clock = clock;
        input = new OfferedInput(game, clock);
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
    boolean receive(Reader in, long now) throws Malformed {
        int stint = in.varint();
        views.acknowledge(in);
        heardStint = Math.max(heardStint, stint);
        if (stint == input.stint() && input.isPresent()) {
            input.read(in, now);
        }
        return stint == input.stint() && !input.isPresent() && !member.seats.isEmpty() && views.isHeard();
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

    private IntUnaryOperator priorities(Source source) {
        List<Integer> seats = member.seats;
        int first = seats.isEmpty() ? Viewable.SPECTATOR : seats.get(0);
        return seats.size() <= 1
                ? part -> source.priority(part, first)
                : part -> seats.stream()
                        .mapToInt(seat -> source.priority(part, seat))
                        .max()
                        .orElseThrow();
    }

    /** Sends a packet, with a view of {@code source} if there is one and the budget allows. {@code author} is as {@link World#authority}. */
    void send(@Nullable Source source, int author, long now) {
        if (delay != member.delay.orElse(0)) {
            delay = member.delay.orElse(0);
            member.send(new Delay(OptionalInt.of(delay)));
        }
        earn(now);

        Writer packet = member.link.begin(now);
        int most = Link.MAX_PLAINTEXT - packet.size();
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
    void finish(World world) {
        views.doubt();
        write(world.source(), world.authority(), true, Integer.MAX_VALUE, Integer.MAX_VALUE);
        sendByStream();
    }

    private void sendByStream() {
        views.await();
        long before = member.stream.wireBytes();
        Chunks.send(member.stream, Cargo.VIEW, run, Bytes.of(payload.toArray()));
        credit -= member.stream.wireBytes() - before;
        streamBytes += member.stream.wireBytes() - before;
        // A buffer that has grown for one large view is not kept.
        payload = new Writer();
    }

    int shownTick() {
        return shownTick;
    }

    private void write(@Nullable Source source, int author, boolean withView, int enough, int most) {
        boolean unheard = input.isPresent() && heardStint != input.stint();
        payload.truncate(0).varint(2L * run).varint(2L * input.stint() + (unheard ? 1 : 0));
        if (unheard) {
            payload.list(input.seats(), (out, seat) -> out.varint(seat));
        }
        payload.varint(clock.slip());
        if (input.isPresent()) {
            payload.varint(input.seats().size());
            input.report(payload, source == null ? 0 : source.tick());
        }
        if (withView && source != null) {
            shownTick = source.tick();
            views.write(payload.varint(author), source, priorities(source), enough, most);
        }
    }

    void pack(Writer out) {
        input.pack(out.varint(delay).signed(shownTick).varint(nextDelayedEffect));
        views.pack(out);
    }

    ViewFeed unpack(Reader in) throws Malformed {
        delay = in.varint();
        shownTick = (int) in.signed();
        nextDelayedEffect = in.varlong(Long.MAX_VALUE);
        input.unpack(in);
        views.unpack(in);
        return this;
    }
}
