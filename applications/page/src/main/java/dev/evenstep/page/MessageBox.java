package dev.evenstep.page;

import dev.evenstep.session.Message;
import dev.evenstep.session.Ranking;
import dev.evenstep.session.Wording;
import dev.evenstep.time.Nanos;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.dom.html.HTMLElement;

/** Shows a {@link Message} over the screen, which takes no input meanwhile. */
final class MessageBox {
    /** A thumb or a key that was meant for the game must not answer a message that has just interrupted it. */
    private static final long SUDDEN_DELAY = 700 * Nanos.MILLI;

    private @Nullable Message message;
    private long answerableAt;

    void show(Optional<Message> next) {
        Message before = message;
        message = next.orElse(null);
        if (before == null && message == null) {
            return;
        }
        Dom.setShown("message", message != null);
        Dom.toggleAttribute(Dom.get("lobby"), "inert", message != null);
        Dom.toggleAttribute(Dom.get("match"), "inert", message != null);
        if (message == null) {
            return;
        }
        Dom.setText("message-title", message.title());
        Dom.setText("message-text", message.text());
        if (before == null || !before.hasWidgetsOf(message)) {
            boolean interrupts =
                    message.kind() == Message.Kind.SUDDEN && (before == null || before.kind() != Message.Kind.SUDDEN);
            answerableAt = System.nanoTime() + (interrupts ? SUDDEN_DELAY : 0);
            build(message);
        }
        HTMLElement choices = Dom.get("choices");
        if (choices.hasAttribute("inert") && System.nanoTime() >= answerableAt) {
            Dom.toggleAttribute(choices, "inert", false);
            if (message.kind() != Message.Kind.PASSING) {
                choices.querySelector("button").focus();
            }
        }
    }

    private void build(Message shown) {
        HTMLElement ranking = Dom.cleared("ranking");
        for (Ranking.Row row : shown.ranking().rows()) {
            HTMLElement line = Dom.add(ranking, "div", row.own() ? "row own" : "row", "");
            Dom.add(line, "span", "seat", Wording.ordinal(row.place()));
            Dom.add(line, "span", "name", row.name());
            Dom.add(line, "span", "", row.score());
        }
        HTMLElement choices = Dom.cleared("choices");
        Dom.toggleAttribute(choices, "inert", true);
        for (int i = 0; i < shown.choices().size(); i++) {
            int index = i;
            boolean usual = i == 0 && shown.kind() != Message.Kind.PASSING;
            Dom.on(
                    Dom.add(
                            choices,
                            "button",
                            usual ? "main" : "",
                            shown.choices().get(i).label()),
                    "click",
                    () -> choose(index));
        }
    }

    /** A later message may have the same buttons and other actions. */
    private void choose(int index) {
        if (message != null) {
            message.choices().get(index).action().run();
        }
    }
}
