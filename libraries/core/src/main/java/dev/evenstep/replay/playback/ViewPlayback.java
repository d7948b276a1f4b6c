package dev.evenstep.replay.playback;

import dev.evenstep.Effect;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.ViewStreamCodec;
import dev.evenstep.replication.SnapshotInterpolator;
import dev.evenstep.state.GameException;
import dev.evenstep.state.PartListener;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Shows a replay of views. The game is never stepped, so it need not be deterministic. */
final class ViewPlayback<G extends Game> implements SeekableReplay<G>, PartListener {
    private final GameType<G> type;
    private final Replay replay;
    private final Events events;
    private final Queue<Effect> effects = new ArrayDeque<>();
    private SnapshotInterpolator<G> display;
    private ViewStreamCodec viewStream = new ViewStreamCodec();
    private int blocksRead;
    private @Nullable Throwable failure;
    private OptionalInt firstDifference = OptionalInt.empty();

    ViewPlayback(GameType<G> type, Replay replay, Events events) throws BadReplayException {
        replay.requireGame(type.info());
        this.type = type;
        this.replay = replay;
        this.events = events;
        try {
            display = new SnapshotInterpolator<>(type, replay.setup());
        } catch (GameException e) {
            throw new BadReplayException(e);
        }
        playTo(replay.start(), true);
    }

    @Override
    public Replay replay() {
        return replay;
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
        return tick() >= replay.ticks() || firstDifference.isPresent();
    }

    @Override
    public void playTo(double tick) {
        playTo(tick, false);
    }

    @Override
    public void seek(int tick) {
        try {
            if (tick < display.position()) {
                display = new SnapshotInterpolator<>(type, replay.setup());
                viewStream = new ViewStreamCodec();
                blocksRead = 0;
                effects.clear();
            }
            playTo(Math.max(tick, replay.start()), true);
        } catch (GameException e) {
            fail(e);
        }
    }

    private void playTo(double tick, boolean muted) {
        double goal = Math.min(tick, replay.ticks());
        List<Replay.Views> blocks = replay.views();
        try {
            // One block more than the goal needs has the versions to glide towards.
            while (blocksRead < blocks.size()
                    && (blocksRead < 2 || blocks.get(blocksRead - 2).end() <= goal)) {
                if (blocksRead >= 2) {
                    show(blocks.get(blocksRead - 2).end(), muted);
                }
                viewStream.read(new ByteReader(blocks.get(blocksRead++).items().toArray()), display.parts(), this);
            }
            show(goal, muted);
        } catch (MalformedException e) {
            firstDifference = OptionalInt.of(tick());
        } catch (GameException e) {
            fail(e);
        }
    }

    private void fail(GameException e) {
        firstDifference = OptionalInt.of(tick());
        if (failure == null) {
            failure = GameException.unwrap(e);
            events.gameFailed(failure);
        }
    }

    @Override
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    private void show(double tick, boolean muted) {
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

    @Override
    public OptionalLong stateHash() {
        return OptionalLong.empty();
    }

    @Override
    public OptionalInt firstDifference() {
        return firstDifference;
    }
}
