package dev.evenstep.games.blocks;

import dev.evenstep.Dice;

/**
 * How well one bot plays.
 *
 * @param pieceTicks the time that it takes over a piece, if gravity lets it
 * @param whim the most by which it misjudges a place
 * @param looksAhead whether it tries the following piece too, which takes several times the work
 * @param taste its usual aim in the royale
 */
record BotSkill(int pieceTicks, int whim, boolean looksAhead, Aim taste) {
    private static final int FASTEST_PIECE_TICKS = 25;
    private static final int SLOWEST_PIECE_TICKS = 36;
    // Enough to break near ties differently, so that two bots with the same pieces build different stacks.
    private static final int LEAST_WHIM = 24;
    private static final Aim[] TASTES = {
        Aim.RANDOM,
        Aim.RANDOM,
        Aim.RANDOM,
        Aim.RANDOM,
        Aim.RANDOM,
        Aim.RANDOM,
        Aim.ATTACKERS,
        Aim.ATTACKERS,
        Aim.KNOCKOUTS,
        Aim.BADGES
    };

    static BotSkill draw(Rule rule, Dice dice) {
        if (rule == Rule.ROYALE) {
            // A field like a public one: from beginners to a few who are hard to beat.
            int flaws = dice.nextInt(101);
            return new BotSkill(
                    40 + flaws * 4 / 5, LEAST_WHIM + flaws * flaws / 10, false, TASTES[dice.nextInt(TASTES.length)]);
        }
        int usualTicks = FASTEST_PIECE_TICKS + dice.nextInt(SLOWEST_PIECE_TICKS - FASTEST_PIECE_TICKS + 1);
        return new BotSkill(rule.hasGoal() ? usualTicks * 2 / 3 : usualTicks, LEAST_WHIM, true, Aim.RANDOM);
    }
}
