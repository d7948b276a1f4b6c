package dev.evenstep.lobby;

import dev.evenstep.Limits;
import dev.evenstep.protocol.Message.RateLimits;

/**
 * What a room allows its members. Each rate may be exceeded in a short burst.
 *
 * @param messagesPerSecond control messages, beside a hash for every tick that the rules ask for
 * @param bytesPerSecond of control messages, beside snapshots
 * @param datagramsPerSecond more are dropped
 */
public record MemberLimits(int spectators, int messagesPerSecond, int bytesPerSecond, int datagramsPerSecond) {
    public static final MemberLimits DEFAULT = new MemberLimits(
            Limits.SPECTATORS, RateLimits.DEFAULT.messagesPerSecond(), RateLimits.DEFAULT.bytesPerSecond(), 600);

    public MemberLimits {
        Limits.check("The number of spectators", spectators, 0, Limits.SPECTATORS);
    }
}
