package dev.evenstep.replication;

import dev.evenstep.Effect;
import dev.evenstep.Game;
import dev.evenstep.Setup;
import dev.evenstep.match.ClientContext;
import dev.evenstep.match.EffectMatcher;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Serializer;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.replay.ViewStreamCodec;
import dev.evenstep.replication.election.ElectionState;
import dev.evenstep.state.PartListener;
import dev.evenstep.state.PartNumbers;
import dev.evenstep.state.PartSource;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;

/**
 * What a member with views shows and hears: its copy of the game, fed from the views of the authority that it watches.
 * Those of any other are decoded all the same and set aside, since that one may yet win.
 */
final class ReplicaWorld<G extends Game> implements PartListener {
    private static final int NONE = -1;

    private final EffectMatcher effects;
    private final ClientContext<G> context;
    private final Setup setup;
    private final HistoryListener history;

    /** A spectator hears an effect when it sees its tick. */
    private final Queue<Effect> unheard = new ArrayDeque<>();

    /** A part's newest version, and whose it is. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Arrival(byte[] bytes, int author) {}

    private final PartMap<Arrival> newest = new PartMap<>();

    /** Those that the display has not had. */
    private final Map<Integer, Arrival> unseen = new LinkedHashMap<>();

    private ViewReceiver views;
    private SnapshotInterpolator<G> display;

    /** Of the view that is being read. */
    private int author;

    /** Whether that view's parts go straight to the display, as nearly all do. */
    private boolean isDisplayedAtOnce;

    private int shownAuthor = NONE;
    private int tick = NONE;

    /** It has had every effect of the ticks before this one. */
    private int effectsEnd;

    /** The display is of an earlier room's views, which may be of later ticks than the next will be. */
    private boolean displayIsOutdated;

    ReplicaWorld(ClientContext<G> context, Setup setup, EffectMatcher effects, HistoryListener history) {
        this.history = history;
        this.effects = effects;
        this.context = context;
        this.setup = setup;
        display = new SnapshotInterpolator<>(context.type(), setup, context.observers());
        views = new ViewReceiver(display.parts());
    }

    ViewReceiver views() {
        return views;
    }

    SnapshotInterpolator<G> display() {
        return display;
    }

    /** The tick of the newest view that it has taken, or -1. */
    int tick() {
        return tick;
    }

    /** Reads an author and its view. Returns whether that was new, had predicted parts, and was by the {@code watched} one or the room. */
    boolean read(ByteReader in, int watched) throws MalformedException {
        author = in.varint();
        boolean isWatched = author == watched || author == ElectionState.NOBODY;
        isDisplayedAtOnce = isWatched && !displayIsOutdated;
        if (!views.read(in, this) || !isWatched) {
            return false;
        }
        if (displayIsOutdated) {
            displayIsOutdated = false;
            display = new SnapshotInterpolator<>(context.type(), setup, context.observers());
            newest.forEach((part, arrival) -> unseen.put(part, new Arrival(arrival.bytes, author)));
            tick = views.tick();
        }
        tick = views.isMore() ? tick : views.tick();
        shownAuthor = author;
        display.onView(views.tick());
        for (var all = unseen.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<Integer, Arrival> each = all.next();
            Arrival arrival = each.getValue();
            // Nothing follows a removal, so it must not wait for its author.
            if (arrival.author == author
                    || author == ElectionState.NOBODY
                    || PartNumbers.isRemoval(each.getKey(), arrival.bytes)) {
                display.add(views.tick(), each.getKey(), arrival.bytes);
                all.remove();
            }
        }
        return !views.isMore();
    }

    @Override
    public void part(int tick, int part, byte[] bytes) throws MalformedException {
        var arrival = new Arrival(bytes, author);
        if (!PartNumbers.isRemoval(part, bytes)) {
            newest.put(part, arrival);
        } else if (newest.removeEntity(part) == null) {
            // A removal is repeated until it is acknowledged.
            return;
        }
        if (isDisplayedAtOnce) {
            unseen.remove(part);
            display.add(tick, part, bytes);
        } else {
            unseen.put(part, arrival);
        }
        history.part(tick, part, bytes);
    }

    @Override
    public void onEntry(int part, Supplier<byte[]> baseline, byte[] version, int codedBytes) {
        history.entry(part, baseline, version, codedBytes);
    }

    /** Reads the parts that the room was still withholding from a delayed spectator when the match ended. */
    void readRemaining(ByteReader in) throws MalformedException {
        var viewStream = new ViewStreamCodec();
        viewStream.serialize(Serializer.reading(in));
        viewStream.read(in, display.parts(), (partTick, part, bytes) -> {
            if (partTick >= tick) {
                tick = partTick;
                display.add(tick, part, bytes);
                newest.put(part, new Arrival(bytes, ElectionState.NOBODY));
                history.part(tick, part, bytes);
            }
        });
    }

    /** An effect comes only once the room has confirmed it, so it holds whoever is watched. */
    @Override
    public void effect(Effect effect) {
        unheard.add(effect);
        effectsEnd = effect.tick() + 1;
        history.effect(effect, seat -> true);
    }

    /** Delivers the effects of the ticks before {@code end}, with no cue for those before {@code stale}. */
    void deliverEffects(double end, double stale) {
        while (!unheard.isEmpty() && unheard.element().tick() < end) {
            Effect effect = unheard.remove();
            effects.onConfirmed(effect, effect.tick() < stale);
        }
    }

    int effectsEnd() {
        return effectsEnd;
    }

    /** For a recovered room, which sends every part again and knows of no entity here. The display stands until its first view. */
    void restart() {
        views = new ViewReceiver(display.parts());
        displayIsOutdated = true;
        unseen.clear();
        for (int part : newest.entityParts()) {
            newest.removeEntity(part);
            history.part(Math.max(0, tick), part, PartSource.NOTHING);
        }
    }

    /** Starts again from a fresh copy, if it has shown the views of anyone but {@code winner}. */
    void keepOnly(int winner) {
        if (shownAuthor != NONE && shownAuthor != winner) {
            display = new SnapshotInterpolator<>(context.type(), setup, context.observers());
            effects.retractAll();
            newest.forEach(unseen::put);
            shownAuthor = NONE;
            tick = NONE;
        }
    }
}
