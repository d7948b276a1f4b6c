package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.Late;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.input.SendScheduler;
import dev.evenstep.lobby.Member;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.MatchParticipant;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.Codec;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.MemberViewHeader;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.RoomViewHeader;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.protocol.ValueCodec;
import dev.evenstep.state.PartSource;
import dev.evenstep.time.Nanos;
import dev.evenstep.transport.DatagramLink;
import dev.evenstep.transport.PacketCipher;
import dev.evenstep.transport.RttEstimator;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One member in a match with views, at the room. It reads a {@link MemberViewHeader} and that member's input, and sends a
 * {@link RoomViewHeader} and a view. A view that no datagram can hold goes by the control stream.
 */
public final class ReplicatedParticipant extends MatchParticipant {
    /** A datagram's IPv6 and UDP headers, and its protection. */
    private static final int PACKET_OVERHEAD = 48 + PacketCipher.OVERHEAD;

    private static final int NO_VIEW = -1;

    /** Once nothing that the member sees has changed for this long, packets become rare. */
    private static final long QUIET_AFTER = Nanos.SECOND;

    /** A further datagram for less than this would be mostly headers. */
    private static final int MIN_CREDIT_FOR_MORE = 4 * PACKET_OVERHEAD;

    /** Beside its round trip, a member's lag has its input margin, its playout margin, and a frame or two. */
    private static final long LAG_ALLOWANCE = 180 * Nanos.MILLI;

    private enum Content {
        HEADER_ONLY,
        VIEW,
        /** Parts that the view before had no room for. */
        MORE_PARTS
    }

    private final SendScheduler scheduler = new SendScheduler(ReplicatedMatch.TURNS_PER_SECOND, Late.FILL);
    private final RoomViewHeader header = new RoomViewHeader();
    private ByteWriter payload = new ByteWriter();

    // These are of the member's current process.
    private int run;
    private ViewSender views;
    private ViewBudget budget;
    private int shownTick;
    private long sentAt;
    private long newsAt;
    private int unpredictedCellsSeen;
    private int epochSeen;

    /** It has had the {@link DelayedViews}' effects before the one of this number, or came too late for them. */
    private long nextDelayedEffect;

    /** A recovery gives it no effect of an earlier tick. */
    private int firstEffectTick;

    /** For each present seat, a ring of the first tick of its input that the state before each tick does not include. */
    private int[][] firstExcludedTicks = {};

    ReplicatedParticipant(Member member, MatchContext context, long now) {
        super(member, context);
        startRun(Begin.NO_RUN, now);
    }

    /** Starts afresh, for a process that has had no view. */
    void startRun(int run, long now) {
        this.run = run;
        views = new ViewSender();
        Rules rules = context.rules();
        int bytesPerSecond =
                member().isLocal() ? Limits.VIEW_BUDGET : rules.views().budget();
        budget = new ViewBudget(bytesPerSecond, member().stream(), now);
        shownTick = NO_VIEW;
        newsAt = now;
        nextDelayedEffect = 0;
        resetExcludedTicks();
    }

    private void resetExcludedTicks() {
        firstExcludedTicks = new int[input().seats().size()][context.log().reach()];
        for (int i = 0; i < firstExcludedTicks.length; i++) {
            Arrays.fill(firstExcludedTicks[i], input().takenTick(i));
        }
    }

    int run() {
        return run;
    }

    @Override
    public int delay() {
        return member().chosenDelay().orElse(0);
    }

    /** The tick of the newest view that it was sent, or a negative number. */
    int shownTick() {
        return shownTick;
    }

    long heldBytes() {
        return views.heldBytes();
    }

    /** Reads a packet after its tag. A member that is away gets its seats once it has a view to predict from. */
    void receive(ByteReader in, long now) throws MalformedException {
        MemberViewHeader incoming = MemberViewHeader.read(in);
        views.acknowledge(incoming.views());
        RttEstimator roundTrip = member().link().roundTrip();
        input().limitLag(roundTrip.nanos() + 4 * roundTrip.jitterNanos() + LAG_ALLOWANCE);
        if (input().receive(incoming.epoch(), incoming.firstTick(), in, now) && views.isHeard() && isPlayer()) {
            takeSeats(now);
            resetExcludedTicks();
        }
    }

    /** The log has just been given the row before {@code tick}. */
    void onRow(int tick) {
        for (int i = 0; i < firstExcludedTicks.length; i++) {
            firstExcludedTicks[i][tick % firstExcludedTicks[i].length] = input().takenTick(i);
        }
    }

    /** Queues an effect if one of the member's seats {@code hears} it. */
    void offer(Effect effect, IntPredicate hears) {
        List<Integer> seats = member().seats();
        boolean heard = seats.isEmpty() && hears.test(Viewable.SPECTATOR);
        for (int i = 0; i < seats.size(); i++) {
            heard |= hears.test(seats.get(i));
        }
        if (heard) {
            views.add(effect);
        }
    }

    /** Queues the effect of that {@code number} among the {@link DelayedViews}', unless the member has had it. */
    void offerDelayed(Effect effect, long number) {
        if (number >= nextDelayedEffect && effect.tick() >= firstEffectTick) {
            views.add(effect);
            skipDelayedEffectsBefore(number + 1);
        }
    }

    void skipDelayedEffectsBefore(long number) {
        nextDelayedEffect = number;
    }

    /**
     * Sends a packet if one is due on this {@code turn}, with a view of {@code source} if there is one and the budget allows.
     * {@code author} is as {@link AuthoritativeWorld#authority}.
     */
    void sendIfDue(@Nullable PartSource source, int author, int turn, long now) {
        if (now < scheduler.dueNanos(turn, false)) {
            return;
        }
        if (hasNews(source)) {
            newsAt = now;
        }
        header.quiet = now - newsAt > QUIET_AFTER;
        if (header.quiet
                && now - sentAt < SendScheduler.QUIET_GAP * SendScheduler.INTERVAL - SendScheduler.INTERVAL / 2) {
            return;
        }
        sentAt = now;
        budget.refill(now);
        boolean withView = source != null && budget.credit() > 0 && !views.isWaiting();
        sendPacket(source, author, withView ? Content.VIEW : Content.HEADER_ONLY, now);
        while (withView && views.hasMore() && budget.credit() > MIN_CREDIT_FOR_MORE) {
            sendPacket(source, author, Content.MORE_PARTS, now);
        }
        // Half of the members are served on even turns and half on odd ones, which spreads the room's work.
        scheduler.sent(turn, 2 - Math.floorMod(turn + member().id(), 2), member().link(), now);
    }

    private boolean hasNews(@Nullable PartSource source) {
        boolean hasNewInput = input().unpredictedCells() != unpredictedCellsSeen;
        unpredictedCellsSeen = input().unpredictedCells();
        boolean knowsItsSeats =
                isPlayer() ? input().isPresent() && input().isEpochEchoed() : epochSeen == input().epoch();
        epochSeen = input().epoch();
        return source == null || views.update(source, member().seats()) || hasNewInput || !knowsItsSeats;
    }

    private void sendPacket(@Nullable PartSource source, int author, Content content, long now) {
        ByteWriter packet = member().link().begin(now);
        int most = DatagramLink.MAX_PLAINTEXT - packet.size();
        write(source, author, content, (int) Math.min(most, budget.credit() - PACKET_OVERHEAD - packet.size()), most);
        if (!views.addOrStream(payload, packet, member().stream(), run)) {
            // A buffer that has grown for one large view is not kept.
            payload = new ByteWriter();
        }
        budget.spend(PACKET_OVERHEAD + packet.size());
        member().link().send();
    }

    /** Sends, reliably, all that the member lacks of the game as it has ended. */
    void sendLastView(AuthoritativeWorld world) {
        views.discardInFlight();
        PartSource source = world.source();
        if (source != null) {
            views.update(source, member().seats());
        }
        write(source, world.authority(), Content.VIEW, Integer.MAX_VALUE, Integer.MAX_VALUE);
        ChunkedTransfer.send(member().stream(), TransferKind.VIEW, run, payload.toBytes());
    }

    private void write(@Nullable PartSource source, int author, Content content, int enough, int most) {
        input().acknowledge(header, 0);
        header.earliness = Math.round(input().earliness() * RoomViewHeader.EARLINESS_UNITS);
        header.seatCount = firstExcludedTicks.length;
        for (int i = 0; i < header.seatCount; i++) {
            header.firstExcludedTick[i] =
                    firstExcludedTicks[i][(source == null ? 0 : source.tick()) % firstExcludedTicks[i].length];
        }
        header.write(payload.truncate(0), run);
        if (content == Content.MORE_PARTS && source != null) {
            views.writeMore(payload.varint(author), enough, most);
        } else if (content == Content.VIEW && source != null) {
            shownTick = source.tick();
            views.write(payload.varint(author), enough, most);
        }
    }

    /** It has had the effects of earlier ticks, or has come too late for them. */
    void hearEffectsFrom(int tick) {
        firstEffectTick = tick;
    }

    /** Starts afresh after a recovery, but for the effects from {@code effectTick} on. */
    void continueRun(int nextRun, int effectTick, long now) {
        List<Effect> unheard = views.unacknowledgedEffects();
        long delayedEffect = nextDelayedEffect;
        startRun(nextRun, now);
        nextDelayedEffect = delayedEffect;
        firstEffectTick = Math.max(firstEffectTick, effectTick);
        unheard.stream().filter(effect -> effect.tick() >= firstEffectTick).forEach(views::add);
    }

    @Override
    protected void serialize(Serializer io) throws MalformedException {
        super.serialize(io);
        firstEffectTick = io.value(firstEffectTick, Codec.VARINT);
    }

    /** The effects that it may not have had. */
    void serializeEffects(Serializer io) throws MalformedException {
        nextDelayedEffect = io.number(nextDelayedEffect);
        List<Effect> unheard = io.value(views.unacknowledgedEffects(), ValueCodec.EFFECT.list(ViewSender.MAX_EFFECTS));
        if (io.isReading()) {
            unheard.forEach(views::add);
        }
    }
}
