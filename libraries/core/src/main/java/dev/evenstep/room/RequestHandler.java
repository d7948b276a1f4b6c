package dev.evenstep.room;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Mode;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.lobby.BadRulesException;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.MemberRole;
import dev.evenstep.lobby.NoteRelay;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.match.Match;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Assign;
import dev.evenstep.protocol.Message.ChangeAccess;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.Delay;
import dev.evenstep.protocol.Message.Kick;
import dev.evenstep.protocol.Message.Note;
import dev.evenstep.protocol.Message.PeerOffer;
import dev.evenstep.protocol.Message.PeerRoundTrip;
import dev.evenstep.protocol.Message.Ready;
import dev.evenstep.protocol.Message.ResultClaim;
import dev.evenstep.protocol.Message.Start;
import dev.evenstep.protocol.Message.SuccessorOffer;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.protocol.RecoveryReport;
import dev.evenstep.transport.p2p.PeerIntroducer;
import java.util.List;
import java.util.Optional;

/** Carries out what a member asks for on its control stream. */
record RequestHandler(
        RoomLobby lobby, MatchRunner matches, PeerIntroducer peers, MemberRemover remover, RoomMemoryMeter memory) {
    void handle(Member member, Message message, long now) throws MalformedException {
        try {
            MemberRole role = lobby.roleOf(member);
            if (!role.maySend(message)) {
                String standIn = "You stand in for the room's owner, and may only start a match.";
                String why = role == MemberRole.STAND_IN ? standIn : "Only the room's owner may do that.";
                String reserved = "This room was reserved, and nobody can change it.";
                remover.refuse(member, Reason.NOT_ALLOWED, lobby.reservation().isPresent() ? reserved : why);
            } else if (!handleAtAnyTime(member, message, now)) {
                handleInTurn(member, message, now);
            }
        } catch (BadRulesException e) {
            remover.refuse(member, Reason.BAD_RULES, String.valueOf(e.getMessage()));
        }
        if (message instanceof Chunk chunk && chunk.offset() == 0 && chunk.transferKind() != TransferKind.COMMAND) {
            // A transfer is charged in full as it begins. Commands are many and small, and wait for the next sweep.
            memory.chargeSender(member, chunk.transferKind() == TransferKind.SETUP);
        }
    }

    private boolean handleAtAnyTime(Member member, Message message, long now) throws MalformedException {
        if (message instanceof Kick kick) {
            Optional<Member> kicked = lobby.roster().member(kick.member()).filter(other -> other != member);
            kicked.ifPresent(other -> remover.refuse(other, Reason.KICKED, "The room's owner removed you."));
        } else if (message instanceof Assign assign) {
            lobby.roster().member(assign.member()).ifPresent(other -> assign(member, other, assign.seats()));
        } else if (message instanceof ChangeAccess change) {
            lobby.setAccess(change.access());
        } else if (message instanceof PeerOffer offer) {
            peers.onOffer(member, offer);
        } else if (message instanceof PeerRoundTrip report) {
            peers.onRoundTrip(member, report);
        } else if (message instanceof Note note) {
            NoteRelay.relay(lobby.members(), member, note, Delivery.RELIABLE, now);
        } else if (message instanceof ResultClaim claim) {
            matches.onClaim(member, claim, now);
        } else if (message instanceof Delay delay) {
            int maxTicks = lobby.game().maxLead();
            BadRulesException.check("The delay in ticks", delay.ticks().orElse(0), 0, maxTicks);
            member.chooseDelay(delay.ticks());
            lobby.journal().markRecordChanged();
        } else if (message instanceof SuccessorOffer offer) {
            member.connection().onSuccessorOffer(offer);
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.REPORT) {
            // A stream that was handed over twice may bring a report that was meant for the room in between.
            Optional<RecoveryReport> report =
                    chunk.key() == lobby.epoch() ? member.connection().addToReport(chunk) : Optional.empty();
            if (report.isPresent()) {
                lobby.onReturned(member, report.get().lobbyVersion());
                matches.onReport(member, report.get(), now);
            }
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.SETUP) {
            Optional<Bytes> whole = member.connection().upload().add(chunk);
            whole.ifPresent(bytes -> lobby.setSetupBytes(member, chunk.key() == Chunk.OF_MATCH, bytes));
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.COMMAND) {
            Bytes whole = member.connection().upload().add(chunk).orElse(null);
            Match<?> match = matches.current();
            if (whole != null && match != null) {
                match.receiveCommand(member, chunk.key(), whole, now);
            }
        } else {
            return false;
        }
        return true;
    }

    private void assign(Member owner, Member member, List<Integer> seats) {
        Match<?> match = matches.current();
        // Whoever holds a seat of an authoritative match is sent its secrets.
        boolean showsAnothersSeat =
                member.isPlayer() || !lobby.seats().free(lobby.rules()).containsAll(seats);
        if (match != null && lobby.rules().mode() == Mode.AUTHORITATIVE && showsAnothersSeat) {
            String rule = "only a spectator can be moved, and only to a free seat that nobody was kicked from.";
            remover.refuse(owner, Reason.NOT_ALLOWED, "During an authoritative match, " + rule);
            return;
        }
        lobby.assign(member, seats);
        if (match != null) {
            match.reseat();
        }
    }

    /** What is meant for the lobby but comes in a match, or the other way round, was overtaken and is ignored. */
    private void handleInTurn(Member member, Message message, long now) throws MalformedException {
        Match<?> match = matches.current();
        if (match != null) {
            match.receive(member, message, now);
        } else if (message instanceof Ready ready) {
            lobby.markReady(member, ready);
            matches.startIfReserved(now);
        } else if (message instanceof ChangeRules change) {
            memory.require(BadRulesException.check(lobby.game(), change.rules(), lobby.environment()));
            lobby.setRules(change.rules());
        } else if (message instanceof Start start) {
            matches.start(start.version(), now).ifPresent(why -> remover.refuse(member, Reason.NOT_READY, why));
        }
    }
}
