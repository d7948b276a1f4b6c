package dev.evenstep.replay.playback;

import dev.evenstep.Bytes;
import dev.evenstep.Effect;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.ViewKeyframes.Keyframe;
import dev.evenstep.replay.ViewStreamCodec;
import dev.evenstep.replication.SnapshotInterpolator;
import dev.evenstep.state.GameException;
import dev.evenstep.state.PartListener;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;

/** Shows a replay of views. The game is never stepped, so it need not be deterministic. */
final class ViewPlayback<G extends Game> extends SeekableReplay<G> implements PartListener {
    /** A keyframe lacks where each glide began, so a seek plays this many blocks after it. */
    private static final int LEAD_BLOCKS = 2;

    private final Queue<Effect> effects = new ArrayDeque<>();
    private SnapshotInterpolator<G> display;
    private ViewStreamCodec viewStream = replay.newViewStream();
    private int blocksRead;

    ViewPlayback(GameType<G> type, Replay replay, Events events) throws BadReplayException {
        super(type, replay, events);
        try {
            display = new SnapshotInterpolator<>(type, replay.setup(), observers);
        } catch (GameException e) {
            throw new BadReplayException(e);
        }
        playTo(replay.start(), true);
    }

    @Override
    public G game() {
        return display.game();
    }

    @Override
    public int tick() {
        return (int) Math.max(0, display.position());
    }

    @Override
    public boolean isOver() {
        return tick() >= replay.ticks() || failure().isPresent();
    }

    @Override
    void jumpTowards(int tick) throws MalformedException {
        Keyframe nearest = replay.viewKeyframes().latestWithin(blocksEndedBy(tick) - LEAD_BLOCKS);
        if (tick < display.position() || nearest.blocks() > blocksRead) {
            forgetFailure();
            display = new SnapshotInterpolator<>(type, replay.setup(), observers);
            viewStream = replay.newViewStream();
            blocksRead = nearest.blocks();
            effects.clear();
            read(nearest.items());
        }
    }

    private int blocksEndedBy(int tick) {
        Comparator<Replay.Views> byEnd = Comparator.comparingInt(Replay.Views::end);
        int found = Collections.binarySearch(replay.views(), new Replay.Views(tick, Bytes.EMPTY), byEnd);
        return found < 0 ? -found - 1 : found;
    }

    @Override
    void advanceTo(double tick, boolean muted) throws MalformedException {
        double goal = Math.min(tick, replay.ticks());
        List<Replay.Views> blocks = replay.views();
        // One block more than the goal needs has the versions to glide towards.
        while (blocksRead < blocks.size()
                && (blocksRead < 2 || blocks.get(blocksRead - 2).end() <= goal)) {
            if (blocksRead >= 2) {
                show(blocks.get(blocksRead - 2).end(), muted);
            }
            read(blocks.get(blocksRead++).items());
        }
        show(goal, muted);
    }

    private void read(Bytes items) throws MalformedException {
        viewStream.read(new ByteReader(items.toArray()), display.parts(), this);
    }

    private void show(double tick, boolean muted) {
        display.onView(replay.ticks());
        display.show(tick);
        while (!effects.isEmpty() && effects.element().tick() < tick) {
            Effect effect = effects.remove();
            if (!muted) {
                events.cue(effect);
            }
            events.confirmed(effect);
        }
    }

    @Override
    public void part(int tick, int part, byte[] bytes) throws MalformedException {
        display.add(tick, part, bytes);
    }

    @Override
    public void effect(Effect effect) {
        effects.add(effect);
    }
}
