package dev.evenstep.room;

import dev.evenstep.journal.JournalWriter;
import dev.evenstep.lobby.Member;
import dev.evenstep.lobby.RoomLobby;
import dev.evenstep.protocol.Message.RecoveryPlan;
import dev.evenstep.time.IdleTimer;
import dev.evenstep.time.Timeouts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Tells members of their room's backup, and keeps the room from going on beside a backup that may have taken it over.
 *
 * <p>A backup takes over only if it has lost the room, and a majority of the voters have too. So a room that has lost its backup may go on while
 * at least half of the voters answer it, and is safe for good once that many have heard that there is no backup any more. Otherwise it is fenced,
 * and confirms nothing. Each answer counts for less time than the others wait before a failover, so the two never overlap.
 */
final class BackupFence {
    /** The voters of the record that the journal's entry of that number has. */
    private record VoterSet(long entry, List<Member> members) {}

    /** A backup that was lost, the voters that it may count, and for each whether it has heard of that. */
    private record Withdrawal(String address, List<List<Member>> voterSets, Map<Member, BooleanSupplier> receipts) {}

    private final RoomLobby lobby;
    private final JournalWriter journal;

    /** The latest that is stored, and all later ones. */
    private final Deque<VoterSet> voterSets = new ArrayDeque<>();

    private final List<Withdrawal> withdrawals = new ArrayList<>();
    private final IdleTimer fencedFor = new IdleTimer();
    private String announced = "";

    BackupFence(RoomLobby lobby) {
        this.lobby = lobby;
        journal = lobby.journal();
    }

    /** Whether members may turn to a backup. */
    boolean hasBackup() {
        return !announced.isEmpty() || !withdrawals.isEmpty();
    }

    /** A record with these voters is about to be written. */
    void onRecord(List<Member> voters) {
        VoterSet stored = null;
        while (!voterSets.isEmpty() && journal.isStored(voterSets.getFirst().entry)) {
            stored = voterSets.removeFirst();
        }
        Optional.ofNullable(stored).ifPresent(voterSets::addFirst);
        if (voterSets.isEmpty() || !voterSets.getLast().members.equals(voters)) {
            voterSets.addLast(new VoterSet(journal.nextEntry(), voters));
        }
    }

    /** Gives the plan to those who lack it. */
    void tellMembers() {
        var plan = new RecoveryPlan(lobby.epoch(), journal.store().survivesRestart(), announced);
        for (int i = 0; i < lobby.members().size(); i++) {
            lobby.members().get(i).connection().tell(plan);
        }
    }

    /** Call it before anything is confirmed. */
    void update(long now) {
        String address = journal.store().backupAddress();
        if (address.equals(announced) && withdrawals.isEmpty()) {
            return;
        } else if (!address.equals(announced)) {
            announce(address);
        }
        if (withdrawals.removeIf(
                each -> each.address.equals(address) || holdsHalf(each, voter -> hasHeard(each, voter)))) {
            journal.markRecordChanged();
        }
        lobby.setFenced(!withdrawals.stream()
                .allMatch(each -> holdsHalf(each, voter -> hasHeard(each, voter) || answers(voter, now))));
        journal.setBackup(
                !withdrawals.isEmpty()
                        ? JournalWriter.Backup.IN_DOUBT
                        : announced.isEmpty() ? JournalWriter.Backup.NONE : JournalWriter.Backup.ANNOUNCED);
    }

    private void announce(String address) {
        String before = announced;
        announced = address;
        tellMembers();
        journal.markRecordChanged();
        if (!before.isEmpty()) {
            var receipts = new HashMap<Member, BooleanSupplier>();
            lobby.members().forEach(member -> receipts.put(member, member.receipt()));
            withdrawals.add(new Withdrawal(
                    before, voterSets.stream().map(VoterSet::members).toList(), receipts));
        }
    }

    private static boolean holdsHalf(Withdrawal withdrawal, Predicate<Member> isHeld) {
        return withdrawal.voterSets.stream()
                .allMatch(voters -> 2 * voters.stream().filter(isHeld).count() >= voters.size());
    }

    /** A fenced room puts nobody out for its silence, so a voter that is gone has left for good. */
    private boolean hasHeard(Withdrawal withdrawal, Member voter) {
        return !lobby.members().contains(voter)
                || withdrawal.receipts.getOrDefault(voter, () -> true).getAsBoolean();
    }

    private static boolean answers(Member voter, long now) {
        return now - voter.link().roundTrip().answeredPingSentAt() < Timeouts.LEASE;
    }

    /** Whether it has been fenced for longer than its members wait for it. Call it several times a second. */
    boolean isHopeless(long now) {
        if (!lobby.isFenced()) {
            fencedFor.reset();
        }
        return fencedFor.nanos(now) > Timeouts.LOBBY_SILENCE;
    }
}
