package dev.evenstep.testkit;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Effect;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Pause;
import dev.evenstep.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Keeps every event of one member. */
final class RecordedEvents implements Events {
    final List<Integer> authorities = new ArrayList<>();
    final List<Bytes> notes = new ArrayList<>();
    final List<Desync> desyncs = new ArrayList<>();
    final List<Effect> cues = new ArrayList<>();
    final List<Effect> retracted = new ArrayList<>();
    final List<Effect> confirmed = new ArrayList<>();
    final List<Refusal.Reason> refusals = new ArrayList<>();
    final List<Throwable> thrown = new ArrayList<>();
    final List<Bytes> droppedActions = new ArrayList<>();
    final List<Bytes> droppedCommands = new ArrayList<>();
    final List<Pause> pauses = new ArrayList<>();
    final List<Duration> countdowns = new ArrayList<>();

    @Override
    public void actionsDropped(int seat, int tick, Bytes actions) {
        droppedActions.add(actions);
    }

    @Override
    public void commandDropped(int seat, Bytes command) {
        droppedCommands.add(command);
    }

    @Override
    public void paused(Pause pause) {
        pauses.add(pause);
    }

    @Override
    public void resumed(Duration countdown) {
        countdowns.add(countdown);
    }

    @Override
    public void cue(Effect effect) {
        cues.add(effect);
    }

    @Override
    public void retracted(Effect effect) {
        retracted.add(effect);
    }

    @Override
    public void confirmed(Effect effect) {
        confirmed.add(effect);
    }

    @Override
    public void refused(Refusal refusal) {
        refusals.add(refusal.reason());
    }

    @Override
    public void note(Lobby.Member from, Bytes bytes) {
        notes.add(bytes);
    }

    @Override
    public void desync(Desync desync) {
        desyncs.add(desync);
    }

    @Override
    public void gameFailed(Throwable cause) {
        thrown.add(cause);
    }

    @Override
    public void authority(int memberId, int tick) {
        authorities.add(memberId);
    }
}
