package dev.evenstep.session;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Entity;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Pause;
import dev.evenstep.Refusal;
import java.io.IOException;
import java.time.Duration;

/** Passes every event on to another listener. A subclass overrides those that it also wants for itself. */
abstract class ForwardingEvents implements Events {
    abstract Events delegate();

    @Override
    public void lobby(Lobby lobby) {
        delegate().lobby(lobby);
    }

    @Override
    public void started(int tick) {
        delegate().started(tick);
    }

    @Override
    public void cue(Effect effect) {
        delegate().cue(effect);
    }

    @Override
    public void retracted(Effect effect) {
        delegate().retracted(effect);
    }

    @Override
    public void confirmed(Effect effect) {
        delegate().confirmed(effect);
    }

    @Override
    public void actionsDropped(int seat, int tick, Bytes actions) {
        delegate().actionsDropped(seat, tick, actions);
    }

    @Override
    public void commandDropped(int seat, Bytes command) {
        delegate().commandDropped(seat, command);
    }

    @Override
    public void entered(Entity entity) {
        delegate().entered(entity);
    }

    @Override
    public void left(Entity entity) {
        delegate().left(entity);
    }

    @Override
    public void paused(Pause pause) {
        delegate().paused(pause);
    }

    @Override
    public void resumed(Duration countdown) {
        delegate().resumed(countdown);
    }

    @Override
    public void ended(Ending ending) {
        delegate().ended(ending);
    }

    @Override
    public void refused(Refusal refusal) {
        delegate().refused(refusal);
    }

    @Override
    public void authority(int memberId, int tick) {
        delegate().authority(memberId, tick);
    }

    @Override
    public void note(Lobby.Member from, Bytes bytes) {
        delegate().note(from, bytes);
    }

    @Override
    public void desync(Desync desync) {
        delegate().desync(desync);
    }

    @Override
    public void gameFailed(Throwable thrown) {
        delegate().gameFailed(thrown);
    }

    @Override
    public void reported(String location) {
        delegate().reported(location);
    }

    @Override
    public void recordingFailed(IOException cause) {
        delegate().recordingFailed(cause);
    }
}
