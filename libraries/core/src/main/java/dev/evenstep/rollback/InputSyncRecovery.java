package dev.evenstep.rollback;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.input.InputArchive;
import dev.evenstep.input.InputLog;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomEnvironment.Event;
import dev.evenstep.match.MatchContext;
import dev.evenstep.match.ModeRecovery;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Begin;
import dev.evenstep.protocol.Message.DesyncNotice;
import dev.evenstep.protocol.RecoveryReport.MatchProgress;
import dev.evenstep.rollback.join.SnapshotCoordinator;
import dev.evenstep.state.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Recovers a match of lockstep or rollback. Its members have rows that the journal lacks, so the log is extended with those. */
final class InputSyncRecovery implements ModeRecovery<InputSyncParticipant> {
    private final MatchContext context;
    private final InputLog log;
    private final List<InputSyncParticipant> participants;
    private final InputArchive archive;
    private final ServerSimulation serverSimulation;
    private final SnapshotCoordinator snapshots;
    private final IntConsumer onRebuilt;
    /** Those who reported before the log was rebuilt. */
    private final Set<InputSyncParticipant> witnesses = new HashSet<>();
    /** Null once it has done its work. */
    private @Nullable LogRebuilder rebuilder;

    private int rebuiltRows;

    /** {@code onRebuilt} is given how many rows the rebuilt log has. The match's history has heard of them by then. */
    InputSyncRecovery(
            MatchContext context,
            List<InputSyncParticipant> participants,
            InputArchive archive,
            ServerSimulation serverSimulation,
            SnapshotCoordinator snapshots,
            IntConsumer onRebuilt) {
        this.context = context;
        this.participants = participants;
        this.archive = archive;
        this.serverSimulation = serverSimulation;
        this.snapshots = snapshots;
        this.onRebuilt = onRebuilt;
        log = context.log();
        rebuilder = new LogRebuilder(context, participants);
    }

    @Override
    public void onReport(InputSyncParticipant participant, MatchProgress report, boolean hasAllInput)
            throws MalformedException {
        if (rebuilder != null && report.hasState()) {
            rebuilder.add(participant, report, hasAllInput);
            witnesses.add(participant);
        }
    }

    @Override
    public void rebuildLog() {
        LogRebuilder gathered = requireNonNull(rebuilder);
        rebuilder = null;
        gathered.tickAfterGap().ifPresent(this::restartAt);
        gathered.extendLog();
        rebuiltRows = log.end();
        int from = Math.max(archive.start(), rebuiltRows - log.reach());
        context.history().resume(context.setup(), new Snapshot(from, Bytes.EMPTY), rebuiltRows);
        for (int tick = from; tick < rebuiltRows; tick++) {
            context.history().row(tick, log);
        }
        onRebuilt.accept(rebuiltRows);
        archive.update();
        serverSimulation.catchUp();
    }

    private void restartAt(int tick) {
        log.restartCells(tick);
        archive.restart(tick);
        serverSimulation.stop();
        participants.forEach(each -> each.input().goAway());
    }

    /** A witness whose last cells were not believed keeps its state all the same, and waits for the log. Its next hash decides. */
    @Override
    public boolean canContinue(InputSyncParticipant participant, MatchProgress report) {
        return !witnesses.contains(participant) || report.confirmedTick() <= log.end();
    }

    @Override
    public void onContinue(InputSyncParticipant participant, MatchProgress report, long now) {
        int tick = report.confirmedTick();
        int validEnd = witnesses.remove(participant) ? log.end() : rebuiltRows;
        if (report.hasState() && tick >= archive.start() && tick <= validEnd) {
            int run = context.runs().getAsInt();
            participant.startRun(run, tick);
            participant.sendContinue(run, report);
            return;
        }
        participant.sendContinue(Begin.NO_RUN, report);
        if (report.hasState() && tick > validEnd) {
            // It has come too late, with rows that the match has gone on without.
            Member member = participant.member();
            member.send(new DesyncNotice(new Desync(validEnd, tick, OptionalInt.of(member.id()))));
            context.environment().onEvent(Event.DESYNC, member.id(), "by tick " + tick + ", in a recovery");
        }
        snapshots.need(participant);
    }
}
