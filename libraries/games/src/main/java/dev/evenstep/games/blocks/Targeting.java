package dev.evenstep.games.blocks;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.State;
import java.util.Arrays;

/** Keeps every seat of the royale pointed at a rival that is still playing. */
final class Targeting implements State {
    // A target that changed on every tick could be neither seen nor answered.
    private static final int REVIEW_TICKS = 60;

    final Sights[] sights;

    private final Contender[] contenders;
    // The target that each seat had after the last review, which is the one that knows of it.
    private final int[] announced;
    private final boolean[] due;
    // Its draws can be seen, so it must owe nothing to the match's seed.
    private final Dice dice = new Dice(0);

    Targeting(Contender[] contenders) {
        this.contenders = contenders;
        sights = new Sights[contenders.length];
        Arrays.setAll(sights, seat -> new Sights());
        announced = new int[contenders.length];
        Arrays.fill(announced, Royale.NOBODY);
        due = new boolean[contenders.length];
    }

    /** Takes any byte of a seat's input, and changes only that seat's sights. Returns whether it was an aim. */
    boolean steer(int seat, byte code) {
        Aim aim = Aim.decode(code);
        int pick = Aim.decodePick(code);
        if (aim != null) {
            sights[seat].aim(aim);
        } else if (isRival(seat, pick)) {
            sights[seat].point(pick, true);
        }
        return aim != null;
    }

    /** Makes the next review choose again for a seat, unless it has picked by hand. */
    void reconsider(int seat) {
        due[seat] = true;
    }

    void review(int tick) {
        for (int seat = 0; seat < sights.length; seat++) {
            Sights own = sights[seat];
            boolean stale = due[seat] || (own.aim() != Aim.RANDOM && (tick + seat) % REVIEW_TICKS == 0);
            due[seat] = false;
            if (!contenders[seat].isPlaying()) {
                own.point(Royale.NOBODY, false);
            } else if (!isRival(seat, own.target()) || (stale && !own.isByHand())) {
                own.point(choose(seat), false);
            }
            if (own.target() != announced[seat]) {
                announce(seat, false);
                announced[seat] = own.target();
                announce(seat, true);
            }
        }
    }

    private void announce(int seat, boolean targeted) {
        if (announced[seat] != Royale.NOBODY) {
            sights[announced[seat]].targetedBy(seat, targeted);
        }
    }

    /** Among equals the present target stays, unless the aim is random; otherwise each is as likely. */
    private int choose(int seat) {
        Sights own = sights[seat];
        int chosen = Royale.NOBODY;
        int best = -1;
        int equals = 0;
        for (int rival = 0; rival < sights.length; rival++) {
            if (isRival(seat, rival)) {
                int appeal = 2 * appeal(own, rival) + (rival == own.target() && own.aim() != Aim.RANDOM ? 1 : 0);
                equals = appeal > best ? 0 : equals;
                if (appeal >= best && dice.nextInt(++equals) == 0) {
                    best = appeal;
                    chosen = rival;
                }
            }
        }
        return chosen;
    }

    private int appeal(Sights own, int rival) {
        return switch (own.aim()) {
            case RANDOM -> 0;
            case KNOCKOUTS -> contenders[rival].danger();
            case ATTACKERS -> own.isTargetedBy(rival) ? 1 : 0;
            case BADGES -> contenders[rival].points();
        };
    }

    private boolean isRival(int seat, int other) {
        return other >= 0 && other < contenders.length && other != seat && contenders[other].isPlaying();
    }

    @Override
    public void fields(Fields f) {
        f.objects("sights", sights);
        f.ints("announced", announced);
        f.bools("due", due);
        f.object("dice", dice);
    }
}
