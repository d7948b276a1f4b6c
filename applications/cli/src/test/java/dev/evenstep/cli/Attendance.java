package dev.evenstep.cli;

import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.InputLogPlayback;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What one seat did in a replay of {@code counter}: its input on each tick, or {@link #AWAY}. */
record Attendance(List<Integer> cells) {
    static final int AWAY = -1;

    private record Spy(Counter counter, int seat, List<Integer> cells) implements Game {
        @Override
        public void step(Tick tick) {
            cells.add(tick.present(seat) ? tick.input(seat).getShort() & 0xffff : AWAY);
            counter.step(tick);
        }

        @Override
        public void fields(Fields f) {
            counter.fields(f);
        }
    }

    static Attendance of(Path file, int seat) throws IOException {
        List<Integer> cells = new ArrayList<>();
        GameType<Spy> spy = GameType.builder("counter", setup -> new Spy(Counter.TYPE.create(setup), seat, cells))
                .input(Counter.TYPE.info().input())
                .modes(Counter.TYPE.info().modes().toArray(Mode[]::new))
                .seats(1, 16)
                .build();
        try (InputStream in = Files.newInputStream(file)) {
            Replay replay = Replay.read(in);
            new InputLogPlayback<>(spy, replay, Events.NONE).playTo(replay.ticks());
        }
        return new Attendance(cells);
    }

    /** Whether the match that is being recorded has been played for a second. */
    static boolean isUnderWay(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Replay.read(in).ticks() >= 60;
        } catch (IOException notBegun) {
            return false;
        }
    }

    boolean wasEverAway() {
        return cells.contains(AWAY);
    }

    /** Whether the seat was present for the last two seconds, with input that no prediction could have made up. */
    boolean playedAtTheEnd() {
        List<Integer> last = cells.subList(cells.size() - 120, cells.size());
        return !last.contains(AWAY) && last.stream().distinct().count() > 2;
    }
}
