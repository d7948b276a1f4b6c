package dev.evenstep.room;

import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.TokenBucket;
import org.jspecify.annotations.Nullable;

/** One member in a match of lockstep or rollback. */
final class MatchParticipant {
    final Member member;

    /** Runs while the match waits for it and it shows no progress. */
    final IdleTimer idle = new IdleTimer();

    final TokenBucket repairs = new TokenBucket();
    /** Its latest hash in this run. */
    final ChecksumVote reported = new ChecksumVote();

    int seats;

    /** See {@link PresenceEpoch}. */
    int epoch;

    /** Null while it waits for a state to start from. */
    @Nullable
    InputChannel channel;

    /** The tick after which it is to keep its state for the room, or -1. */
    int capture = -1;

    /** The latest tick at which it agreed with the others. */
    int agreed;

    /** Its state is known to be wrong, so its word counts for nothing. */
    boolean inRepair;

    /** Its member has left, and it stays only until its last hash is judged. */
    boolean departed;

    /** The room has asked it for a state, so its chunks do not count against its allowance. */
    boolean wasDonor;

    /** The input delay that it was given, and how many ticks late its cells may come under FILL. */
    int delay;

    double grace;
    int delayWanted;
    long delayNeededAt;

    MatchParticipant(Member member) {
        this.member = member;
        member.participant = this;
        reported.by = this;
        seats = InputLog.mask(member.seats);
        epoch = seats == 0 ? PresenceEpoch.FIRST_AWAY : PresenceEpoch.FIRST_PRESENT;
    }

    boolean isPresent() {
        return PresenceEpoch.isPresent(epoch);
    }

    void goAway() {
        epoch = PresenceEpoch.nextAway(epoch);
    }

    /** Whether its game has run its last tick. */
    boolean hasStopped() {
        return reported.last != null;
    }

    /** Whether it has a seat, and a state that the room has no reason to doubt. */
    boolean isSound() {
        return seats != 0 && channel != null && !inRepair;
    }

    double oneWayNanos() {
        return member.link.roundTrip().oneWayBoundNanos();
    }

    /** How long it says that its input takes to {@code other} by a direct path; infinite without one. */
    double directNanos(MatchParticipant other) {
        Integer millis = member.candidates == null ? null : member.candidates.rttMillis.get(other.member.id);
        return millis == null ? Double.POSITIVE_INFINITY : millis / 2.0 * Nanos.MILLI;
    }

    void pack(ByteWriter out) {
        reported.pack(out.varint(member.id)
                .varint(seats)
                .varint(epoch)
                .varint(agreed)
                .varint(delay)
                .bool(inRepair)
                .bool(wasDonor));
        out.bool(channel != null);
        if (channel != null) {
            channel.pack(out);
        }
    }

    static MatchParticipant unpack(ByteReader in, LobbyRoster roster, InputChannel.MatchContext matchContext, long now)
            throws MalformedException {
        var participant = new MatchParticipant(roster.member(in.varint()).orElseThrow());
        participant.seats = in.varint();
        participant.epoch = in.varint();
        participant.agreed = in.varint();
        participant.delay = in.varint();
        participant.delayNeededAt = now;
        participant.inRepair = in.bool();
        participant.wasDonor = in.bool();
        participant.reported.unpack(in);
        participant.channel = in.bool() ? InputChannel.unpack(in, participant, matchContext) : null;
        return participant;
    }
}
