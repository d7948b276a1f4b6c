package dev.evenstep.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A room's conversation, which travels in reliable notes: a marker, and then UTF-8 text. */
public final class Chat {
    /** Tells chat from a game's own notes. */
    private static final String MARKER = "\0cht";

    /** So many fit a note even at four bytes each. */
    private static final int MAX_CHARACTERS = (Limits.NOTE_BYTES - MARKER.length()) / 4;

    private static final int KEPT_LINES = 200;

    /** One thing that was said. The text is clean. */
    public record Line(String name, String text, boolean own) {}

    private final List<Line> lines = new ArrayList<>();
    private final TypedLine draft = new TypedLine(MAX_CHARACTERS);

    /** The oldest first. */
    public List<Line> lines() {
        return Collections.unmodifiableList(lines);
    }

    public TypedLine draft() {
        return draft;
    }

    /** Sends the draft to everyone, unless it is blank. */
    public void send(Netplay<?> net) {
        net.me()
                .flatMap(me -> add(me, draft.text(), true))
                .ifPresent(line -> net.send(Netplay.EVERYONE, note(line.text()), Delivery.RELIABLE));
        draft.clear();
    }

    /** The note that says {@code text} in the chat. */
    public static Bytes note(String text) {
        return Bytes.of((MARKER + text).getBytes(UTF_8));
    }

    static boolean isChat(Bytes note) {
        return new String(note.toArray(), UTF_8).startsWith(MARKER);
    }

    Optional<Line> receive(Lobby.Member from, Bytes note) {
        return add(from, new String(note.toArray(), UTF_8).substring(MARKER.length()), false);
    }

    private Optional<Line> add(Lobby.Member from, String text, boolean own) {
        var line = new Line(from.name(), Text.clean(text, MAX_CHARACTERS), own);
        if (line.text().isEmpty()) {
            return Optional.empty();
        } else if (lines.size() == KEPT_LINES) {
            lines.remove(0);
        }
        lines.add(line);
        return Optional.of(line);
    }
}
