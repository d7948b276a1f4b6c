package dev.evenstep.examples.docs;

import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.Viewable;
import java.util.List;

/** The code of docs/views.md. */
final class ViewsCode {
    private ViewsCode() {}

    static final class Race implements Viewable {
        static final GameType<Race> TYPE = GameType.builder("race", Race::new)
                .modes(Mode.AUTHORITATIVE)
                .seats(2, 100)
                .build();
        final int[] places;

        Race(Setup setup) {
            places = new int[setup.seats()];
        }

        @Override
        public void step(Tick tick) {
            for (int seat = 0; seat < places.length; seat++) run(tick, seat);
        }

        private void run(Tick tick, int seat) {
            places[seat] += tick.input(seat).getByte() & 7;
        }

        @Override
        public void fields(Fields f) {
            f.ints("places", places);
        }

        @Override
        public int parts() {
            return places.length;
        }

        @Override
        public void part(int part, View view) {
            places[part] = view.smooth("place", places[part], 7);
        }

        @Override
        public int priority(int part, int seat) {
            return part == seat ? PREDICTED : 1;
        }

        @Override
        public void predict(Tick tick, List<Integer> seats) {
            seats.forEach(seat -> run(tick, seat));
        }
    }
}
