package dev.evenstep.session;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps what a member's events tell it until it can be shown, and passes them all on to the game, apart from the chat. */
public final class EventBuffer extends ForwardingEvents {
    private static final Duration NEWS_LIFE = Duration.ofSeconds(6);

    private Events game;
    private final Chat chat = new Chat();
    private final List<String> reports = new ArrayList<>();
    private @Nullable Lobby lobby;
    private @Nullable IOException recordingFailure;
    private String news = "";
    private long newsAtNanos;
    private boolean inMatch;

    public EventBuffer(Events game) {
        this.game = game;
    }

    @Override
    Events delegate() {
        return game;
    }

    /** Passes on nothing more, so that another thread may close the member. */
    public void mute() {
        game = Events.NONE;
    }

    public Chat chat() {
        return chat;
    }

    /** Where each report was written. */
    public List<String> reports() {
        return Collections.unmodifiableList(reports);
    }

    public Optional<IOException> recordingFailure() {
        return Optional.ofNullable(recordingFailure);
    }

    /** The latest news, for a few seconds. */
    String news() {
        return System.nanoTime() - newsAtNanos < NEWS_LIFE.toNanos() ? news : "";
    }

    void announce(String text) {
        news = text;
        newsAtNanos = System.nanoTime();
    }

    @Override
    public void lobby(Lobby next) {
        if (lobby != null && lobby.owner() != next.owner()) {
            next.member(next.owner())
                    .ifPresent(owner -> announce(
                            (inMatch ? news() + " " : "").stripLeading() + Phrase.NEW_OWNER.text(owner.name())));
        }
        lobby = next;
        super.lobby(next);
    }

    @Override
    public void started(int tick) {
        inMatch = true;
        super.started(tick);
    }

    @Override
    public void ended(Ending ending) {
        inMatch = false;
        announce("");
        super.ended(ending);
    }

    @Override
    public void authority(int memberId, int tick) {
        // Who starts the match is no news. A change is, since play has just stood still for it.
        if (lobby != null && tick > 0) {
            lobby.member(memberId).map(Wording::authority).ifPresent(this::announce);
        }
        super.authority(memberId, tick);
    }

    @Override
    public void refused(Refusal refusal) {
        announce(refusal.reason().isFinal() ? "" : refusal.message());
        super.refused(refusal);
    }

    @Override
    public void note(Lobby.Member from, Bytes bytes) {
        if (!Chat.isChat(bytes)) {
            super.note(from, bytes);
            return;
        }
        // The game covers the chat, so a line passes by as news.
        chat.receive(from, bytes).filter(line -> inMatch).ifPresent(line -> announce(line.name() + ": " + line.text()));
    }

    @Override
    public void desync(Desync desync) {
        announce(Wording.desync(desync, Optional.ofNullable(lobby)));
        super.desync(desync);
    }

    @Override
    public void reported(String location) {
        reports.add(location);
        announce((news() + " " + Wording.report(location)).strip());
        super.reported(location);
    }

    /** It is not passed on, since by default it is logged, and that would spoil a terminal's screen. */
    @Override
    public void recordingFailed(IOException cause) {
        recordingFailure = cause;
        announce(Phrase.RECORDING_FAILED.text());
    }
}
