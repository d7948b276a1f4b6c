package dev.evenstep.protocol;

import dev.evenstep.Bytes;
import java.util.Optional;

/**
 * What a member tells a room that has been recovered, which may know less than the member does.
 *
 * @param lobbyVersion that of the last lobby that it had, and so of the setup bytes that it has
 * @param match empty unless it is in one
 * @param endedMatchId the {@link Message.Begin#id} of its latest match, if that has ended for it
 */
public record RecoveryReport(int lobbyVersion, Optional<MatchProgress> match, Optional<Integer> endedMatchId) {
    /**
     * How far a member has come in its match.
     *
     * @param hasState false while it waits for a snapshot
     * @param confirmedTick without views, how many rows it has confirmed. With views, it has had every effect before this tick
     * @param ownInput the latest cells that it has given in that presence epoch, packed
     * @param logTail without views, the latest cells that it has had from the room, packed
     * @param commandResults for how many of its commands it has had a result
     */
    public record MatchProgress(
            int matchId,
            boolean hasState,
            int confirmedTick,
            int presenceEpoch,
            Bytes ownInput,
            Bytes logTail,
            int commandResults) {}

    private static final int MAX_PRESENCE_EPOCH = 1 << 24;

    private static final Codec<MatchProgress> PROGRESS = Codec.record(f -> new MatchProgress(
            f.next(MatchProgress::matchId, Codec.VARINT),
            f.next(MatchProgress::hasState, Codec.BOOL),
            f.next(MatchProgress::confirmedTick, Codec.TICK),
            f.next(MatchProgress::presenceEpoch, Codec.varint(MAX_PRESENCE_EPOCH)),
            f.next(MatchProgress::ownInput, Codec.BYTES),
            f.next(MatchProgress::logTail, Codec.BYTES),
            f.next(MatchProgress::commandResults, Codec.varint(Integer.MAX_VALUE / 2))));

    public static final Codec<RecoveryReport> CODEC = Codec.record(f -> new RecoveryReport(
            f.next(RecoveryReport::lobbyVersion, Codec.VARINT),
            f.next(RecoveryReport::match, PROGRESS.optional()),
            f.next(RecoveryReport::endedMatchId, Codec.VARINT.optional())));
}
