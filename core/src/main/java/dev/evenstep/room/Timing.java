package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.link.Silence;
import dev.evenstep.wire.Nanos;
import java.util.ArrayList;
import java.util.List;

/** Works out, from the members' round trips, each one's input delay and how late its cells may come under FILL. */
final class Timing {
    static final long FILL_PATIENCE = 2 * Nanos.SECOND;

    // Between filling a cell and a member stepping on it: the wait for a packet, one lost packet, and half a frame.
    private static final long DELIVERY_MARGIN = 42 * Nanos.MILLI;

    // What input needs beyond its time on the way: half a frame at each end, and half of a lost packet.
    private static final long INPUT_MARGIN = 25 * Nanos.MILLI;

    // A delay of up to this is hardly felt, and a rollback of up to this is hardly seen.
    private static final long UNFELT_DELAY = 33 * Nanos.MILLI;
    private static final long UNSEEN_ROLLBACK = 50 * Nanos.MILLI;

    // A delay rises at once, and falls only once less has been enough for this long.
    private static final long SETTLING = 2 * Nanos.SECOND;

    private final GameInfo game;
    private final Rules rules;

    Timing(GameInfo game, Rules rules) {
        this.game = game;
        this.rules = rules;
    }

    /** How long a seat may hold the match up before it is away. */
    static long patience(Rules rules) {
        return rules.late() == Late.FILL ? FILL_PATIENCE : Silence.LIMIT;
    }

    /** Sets each entrant's grace and delay, and returns those whose delay has changed. */
    List<Entrant> update(List<Entrant> entrants, long now) {
        List<Entrant> seated =
                entrants.stream().filter(entrant -> entrant.seats != 0).toList();
        var wanted = new int[seated.size()];
        int largest = 0;
        for (int i = 0; i < wanted.length; i++) {
            Entrant entrant = seated.get(i);
            double[] others = seated.stream()
                    .filter(other -> other != entrant && other.isPresent())
                    .mapToDouble(Entrant::oneWayNanos)
                    .sorted()
                    .toArray();
            entrant.grace = grace(others.length == 0 ? entrant.oneWayNanos() : others[others.length - 1]);
            wanted[i] = entrant.member.delay.orElse(Math.min(game.maxLead(), need(entrant, others)));
            largest = Math.max(largest, entrant.isPresent() ? wanted[i] : 0);
        }
        var changed = new ArrayList<Entrant>();
        for (int i = 0; i < wanted.length; i++) {
            Entrant entrant = seated.get(i);
            int delay = rules.window() == 0 ? Math.max(largest, wanted[i]) : wanted[i];
            entrant.delayNeededAt = delay >= entrant.delay ? now : entrant.delayNeededAt;
            if (delay > entrant.delay
                    || (delay < entrant.delay
                            && (entrant.member.delay.isPresent() || now - entrant.delayNeededAt > SETTLING))) {
                entrant.delay = delay;
                entrant.delayNeededAt = now;
                changed.add(entrant);
            }
        }
        return changed;
    }

    /** The last moment that leaves the slowest other member inside its window, unless that member is hopelessly slow. */
    private double grace(double slowestNanos) {
        double mostWayDown =
                rules.window() == 0 ? game.maxLead() / 2.0 : Math.max(rules.window(), ticks(DELIVERY_MARGIN));
        return rules.window() - Math.min(ticks(slowestNanos + DELIVERY_MARGIN), mostWayDown);
    }

    private int need(Entrant entrant, double[] others) {
        if (others.length == 0 && entrant.member.local) {
            return 0;
        }
        double own = entrant.oneWayNanos();
        double farthest = own + (others.length == 0 ? 0 : others[others.length - 1]);
        // Judged by a typical opponent, so that one bad link does not slow everybody's controls.
        double typical = own + (others.length == 0 ? 0 : others[(others.length - 1) / 2]);
        double smooth = Math.max(ticks(Math.min(typical, UNFELT_DELAY)), ticks(typical - UNSEEN_ROLLBACK));
        double inTime = rules.late() == Late.FILL
                ? ticks(own + INPUT_MARGIN) - entrant.grace
                : ticks(farthest + INPUT_MARGIN) - rules.window();
        return (int) Math.ceil(Math.max(smooth, inTime));
    }

    private double ticks(double nanos) {
        return Nanos.toTicks(nanos, game.tickRate());
    }
}
