package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;

/** Holds events back until the engine has finished its own work, so that a listener may call it, or throw. */
final class EventQueue implements Events {
    private final Events listener;
    private final Queue<Runnable> waiting = new ArrayDeque<>();

    EventQueue(Events listener) {
        this.listener = listener;
    }

    void deliver() {
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    @Override
    public void lobby(Lobby lobby) {
        waiting.add(() -> listener.lobby(lobby));
    }

    @Override
    public void started(int tick) {
        waiting.add(() -> listener.started(tick));
    }

    @Override
    public void cue(Effect effect) {
        waiting.add(() -> listener.cue(effect));
    }

    @Override
    public void retracted(Effect effect) {
        waiting.add(() -> listener.retracted(effect));
    }

    @Override
    public void confirmed(Effect effect) {
        waiting.add(() -> listener.confirmed(effect));
    }

    @Override
    public void ended(Ending ending) {
        waiting.add(() -> listener.ended(ending));
    }

    @Override
    public void refused(Refusal refusal) {
        waiting.add(() -> listener.refused(refusal));
    }

    @Override
    public void authority(int memberId, int tick) {
        waiting.add(() -> listener.authority(memberId, tick));
    }

    @Override
    public void note(Lobby.Member from, Bytes bytes) {
        waiting.add(() -> listener.note(from, bytes));
    }

    @Override
    public void desync(Desync desync) {
        waiting.add(() -> listener.desync(desync));
    }

    @Override
    public void gameFailed(Throwable thrown) {
        waiting.add(() -> listener.gameFailed(thrown));
    }

    @Override
    public void reported(String location) {
        waiting.add(() -> listener.reported(location));
    }

    @Override
    public void recordingFailed(IOException cause) {
        waiting.add(() -> listener.recordingFailed(cause));
    }
}
