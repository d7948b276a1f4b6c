package dev.evenstep.room;

import dev.evenstep.Ending;
import dev.evenstep.Limits;
import dev.evenstep.Mode;
import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.Text;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.util.function.Consumer;

/** Takes members out of a room: those that leave, are refused for good, or fall silent. {@code hangUp} closes a member's control connections. */
record MemberRemover(RoomLobby lobby, MatchRunner matches, Consumer<Member> hangUp) {
    /** In the lobby, a member that has hung up and sends no datagram for this long is gone. */
    private static final long HUNG_UP_TIMEOUT = 2 * Nanos.SECOND;

    /** After a goodbye in a datagram, the last messages of the stream get this long to arrive. */
    private static final long GOODBYE_TIMEOUT = Nanos.SECOND / 2;

    /** Longer than any outage that a member sits out, and the reconnection after it. */
    private static final long ACK_TIMEOUT = 2 * Timeouts.WAIT_FOR_INPUT + Timeouts.AWAY_SEAT;

    /** Tells the member, and puts it out if the reason is final. */
    void refuse(Member member, Reason reason, String message) {
        member.send(new Refused(new Refusal(reason, message)));
        if (reason == Reason.KICKED) {
            lobby.bans().add(member);
            // Whoever took its seats would be sent their secrets.
            if (matches.current() != null && lobby.rules().mode() == Mode.AUTHORITATIVE) {
                lobby.seats().close(member.seats());
            }
        }
        if (reason.isFinal()) {
            remove(
                    member,
                    reason == Reason.KICKED ? Ending.Reason.KICKED : Ending.Reason.PLAYER_LOST,
                    Text.slug(reason));
        }
    }

    void onLeft(Member member) {
        remove(member, Ending.Reason.LEFT, "left");
    }

    /** Call it several times a second. */
    void removeUnresponsive(long now) {
        for (int i = lobby.members().size() - 1; i >= 0; i--) {
            Member member = lobby.members().get(i);
            long timeout = timeout(member);
            long silence = member.connection().silence().nanos(now);
            if (silence > GOODBYE_TIMEOUT && member.link().hasSaidGoodbye()) {
                onLeft(member);
            } else if (silence > timeout && !member.isLocal()) {
                String message = "The room heard nothing from this client for " + timeout / Nanos.SECOND + " seconds.";
                refuse(member, Reason.UNREACHABLE, message);
            } else if (member.stream().isOverfull()
                    || (member.connection().nanosWithoutAck(now) > ackTimeout(member, timeout) && !member.isLocal())) {
                refuse(member, Reason.RATE_LIMITED, "This client does not take what the room sends.");
            }
        }
    }

    private long timeout(Member member) {
        Match<?> match = matches.current();
        if (match != null && !match.canWaitFor(member)) {
            return Timeouts.input(lobby.rules()) + Timeouts.AWAY_SEAT;
        } else if (member.stream().isPeerAlive()) {
            return Timeouts.IN_BACKGROUND;
        }
        boolean mayComeBack = member.stream().isAttached() || match != null || member.isSilentSinceMatch();
        return mayComeBack ? Timeouts.LOBBY_SILENCE : HUNG_UP_TIMEOUT;
    }

    /** A member in the background acknowledges nothing either. That is borne for as long as it is sent little. */
    private static long ackTimeout(Member member, long silenceTimeout) {
        boolean isInBackground =
                member.connection().isDormant() && member.stream().unacknowledgedBytes() < Limits.SETUP_BYTES;
        return isInBackground ? Math.max(ACK_TIMEOUT, silenceTimeout) : ACK_TIMEOUT;
    }

    private void remove(Member member, Ending.Reason reason, String cause) {
        Match<?> match = matches.current();
        if (lobby.members().contains(member)) {
            member.stream().close();
            hangUp.accept(member);
            lobby.environment().releaseLink(member.link().id());
            member.memory().release();
            lobby.environment().onEvent(Event.LEFT, member.id(), cause);
            if (match != null) {
                match.leave(member, reason);
            }
            lobby.remove(member);
        }
    }
}
