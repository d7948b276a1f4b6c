package dev.evenstep.games.blocks;

import dev.evenstep.Fields;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What joins the boards of a royale: where attacks go, who is out, and in which place.
 *
 * <p>Seats that go out on one tick are ranked by being present, then by points, then by lines, and then by the lower
 * seat. So the last two always give a winner, even if they top out together.
 */
public final class Royale {
    public static final int NOBODY = -1;

    /** Gravity rises by one level in this many ticks. */
    public static final int LEVEL_TICKS = 20 * 60;

    /** A seat that is away for this many ticks in a row is out. */
    public static final int AWAY_TICKS = 15 * 60;

    /** Whoever has withstood the fastest gravity until this tick goes out on it, so that every match ends. */
    public static final int LAST_TICK = 10 * 60 * 60;

    final Targeting targeting;

    private final Setup setup;
    private final Board[] boards;
    private final Contender[] contenders;
    private final int[] lastAttacker;
    private final int[] awayTicks;
    private final List<Integer> leaving = new ArrayList<>();
    private final Comparator<Integer> worstFirst;
    private int remaining;

    Royale(Setup setup, Board[] boards) {
        this.setup = setup;
        this.boards = boards;
        remaining = boards.length;
        contenders = new Contender[remaining];
        Arrays.setAll(contenders, seat -> new Contender());
        targeting = new Targeting(contenders);
        lastAttacker = new int[remaining];
        Arrays.fill(lastAttacker, NOBODY);
        awayTicks = new int[remaining];
        worstFirst = Comparator.<Integer, Boolean>comparing(seat -> !isFree(seat))
                .thenComparing(this::isPresent)
                .thenComparingInt(seat -> contenders[seat].points())
                .thenComparingInt(seat -> boards[seat].lines())
                .thenComparingInt(seat -> -seat);
    }

    public Contender contender(int seat) {
        return contenders[seat];
    }

    /** A member's copy knows only its own seats'. */
    public Sights sights(int seat) {
        return targeting.sights[seat];
    }

    /** How many seats have no place yet. */
    public int remaining() {
        return remaining;
    }

    /** The seats that have a place, the best first. Once the match is over, that is all of them. */
    public List<Integer> ranking() {
        return IntStream.range(0, contenders.length)
                .filter(seat -> !contenders[seat].isPlaying())
                .boxed()
                .sorted(Comparator.comparingInt(seat -> contenders[seat].place()))
                .toList();
    }

    /** Whether nobody had the seat at the start. It is out on the first tick, behind all others. */
    public boolean isFree(int seat) {
        return setup.players().get(seat).name().isEmpty();
    }

    private boolean isPresent(int seat) {
        return awayTicks[seat] == 0 && !isFree(seat);
    }

    /** Runs after every board has had its tick. Returns the new value of {@link Blocks#winner}. */
    int settle(Tick tick, int ticks) {
        leaving.clear();
        for (int seat = 0; seat < boards.length; seat++) {
            if (contenders[seat].isPlaying()) {
                awayTicks[seat] = tick.present(seat) ? 0 : awayTicks[seat] + 1;
                if (!boards[seat].report.isEmpty()) {
                    contenders[seat].trace(boards[seat].stack);
                    contenders[seat].expect(boards[seat].garbage());
                    sendAttacks(tick, seat);
                }
                if (!boards[seat].isAlive() || isFree(seat) || awayTicks[seat] >= AWAY_TICKS || ticks >= LAST_TICK) {
                    leaving.add(seat);
                }
            }
        }
        int winner = leaving.isEmpty() ? Blocks.UNDECIDED : eliminate(tick);
        targeting.review(ticks);
        return winner;
    }

    private void sendAttacks(Tick tick, int seat) {
        int rows = boards[seat].report.total(Blocks.SENT);
        if (rows > 0) {
            if (sights(seat).target() == NOBODY) {
                targeting.review(0);
            }
            int target = sights(seat).target();
            boards[seat].report.sendAttacks(boards[target].garbage());
            contenders[target].expect(boards[target].garbage());
            lastAttacker[target] = seat;
            tick.emit(Blocks.HIT, target, Hit.pack(seat, rows));
            targeting.reconsider(seat);
        }
    }

    private int eliminate(Tick tick) {
        // A last seat that is away has outlasted nobody, and is ranked with those that go out now.
        if (remaining - leaving.size() == 1 && !isPresent(survivor())) {
            leaving.add(survivor());
        }
        leaving.sort(worstFirst);
        if (remaining - leaving.size() == 1) {
            leaving.add(survivor());
        }
        int last = leaving.get(leaving.size() - 1);
        boolean ends = remaining == leaving.size();
        for (int seat : leaving) {
            if (remaining == 1) {
                contenders[seat].finish(new Knockout(remaining--, NOBODY));
            } else {
                int by = lastAttacker[seat];
                boolean earned =
                        by != NOBODY && contenders[by].isPlaying() && (!leaving.contains(by) || (ends && by == last));
                knockOut(tick, seat, earned ? by : NOBODY);
            }
        }
        return !ends ? Blocks.UNDECIDED : isPresent(last) ? last : Blocks.DRAW;
    }

    private int survivor() {
        return IntStream.range(0, contenders.length)
                .filter(seat -> contenders[seat].isPlaying() && !leaving.contains(seat))
                .findFirst()
                .orElseThrow();
    }

    private void knockOut(Tick tick, int seat, int by) {
        var knockout = new Knockout(remaining--, by);
        contenders[seat].finish(knockout);
        boards[seat].retire();
        if (by != NOBODY) {
            contenders[by].credit(contenders[seat]);
            boards[by].tally.bonusPercent = contenders[by].bonusPercent();
        }
        if (!isFree(seat)) {
            tick.emit(Blocks.KNOCKOUT, seat, knockout.pack());
        }
    }

    void show(Fields f) {
        remaining = f.int32("remaining", remaining);
    }

    void fields(Fields f) {
        show(f);
        f.objects("contenders", contenders);
        f.object("targeting", targeting);
        f.ints("lastAttacker", lastAttacker);
        f.ints("awayTicks", awayTicks);
    }
}
