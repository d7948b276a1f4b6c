package dev.evenstep.client;

import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Entity;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Viewing;
import dev.evenstep.match.MatchSession;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.ReplayRecorder;
import dev.evenstep.replay.playback.ReplayViewer;
import dev.evenstep.replay.playback.SeekableReplay;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/** Writes the recent past of a live match as a replay in memory, and opens that like any other. */
final class InstantReplay {
    private InstantReplay() {}

    /** Empty if the session has no tick to show. */
    static <G extends Game> Optional<Viewing<G>> open(
            GameType<G> type, MatchSession<G> session, int ticks, Events events, LongSupplier nanos) {
        int end = session.recentEnd();
        var file = new ByteArrayOutputStream();
        ReplayRecorder recorder = ReplayRecorder.ofMember(type.info(), () -> file, cause -> {}, false);
        recorder.begin(session.setup());
        int earliest = session.writeRecent(Math.max(0, end - ticks), recorder);
        recorder.end(new Ending(Ending.Reason.LEFT, end, OptionalLong.empty(), ""));
        try {
            Replay replay = Replay.read(new ByteArrayInputStream(file.toByteArray()));
            replay.trimTo(earliest);
            int start = replay.start();
            if (start >= end) {
                return Optional.empty();
            }
            var playback = SeekableReplay.of(type, replay, new EventsFrom(start, events));
            playback.seek(start);
            return Optional.of(new ReplayViewer<>(playback, nanos));
        } catch (IOException e) {
            throw new IllegalStateException("The instant replay " + e.getMessage(), e);
        }
    }

    /** The replay starts from a state before its first tick. This leaves out the effects of the ticks between. */
    private record EventsFrom(int start, Events listener) implements Events {
        @Override
        public void cue(Effect effect) {
            listener.cue(effect);
        }

        @Override
        public void confirmed(Effect effect) {
            if (effect.tick() >= start) {
                listener.confirmed(effect);
            }
        }

        @Override
        public void entered(Entity entity) {
            listener.entered(entity);
        }

        @Override
        public void left(Entity entity) {
            listener.left(entity);
        }

        @Override
        public void gameFailed(Throwable thrown) {
            listener.gameFailed(thrown);
        }
    }
}
