package dev.evenstep.lobby;

import dev.evenstep.MatchResult;
import java.util.List;

/** What a room knows of a {@link MatchResult}. Its environment adds the rest. */
public record MatchOutcome(
        long matchNumber,
        String reference,
        String rule,
        String ending,
        int ticks,
        MatchResult.Verification verification,
        String result,
        List<MatchResult.Seat> seats) {}
