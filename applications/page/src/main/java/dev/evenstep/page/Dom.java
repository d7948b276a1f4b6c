package dev.evenstep.page;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.teavm.jso.JSBody;
import org.teavm.jso.dom.events.Event;
import org.teavm.jso.dom.events.EventListener;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;

/** The few things that the page does to its elements. Each leaves alone what is already so, since a change costs the browser a layout. */
final class Dom {
    // A call into the browser costs far more than a look-up here, above all with text to convert.
    private static final Map<String, HTMLElement> ELEMENTS = new HashMap<>();
    private static final Map<String, String> TEXTS = new HashMap<>();
    private static final Map<String, String> DATA = new HashMap<>();

    private Dom() {}

    static HTMLElement body() {
        return HTMLDocument.current().getBody();
    }

    static HTMLElement get(String id) {
        return ELEMENTS.computeIfAbsent(id, absent -> HTMLDocument.current().getElementById(id));
    }

    /** Shows the {@code main} element of that id, and hides the others. */
    static void showScreen(String id) {
        setData("screen", id);
    }

    /** Sets one of the body's {@code data-} attributes. */
    static void setData(String name, String value) {
        if (!value.equals(DATA.put(name, value))) {
            body().setAttribute("data-" + name, value);
        }
    }

    static HTMLElement add(HTMLElement parent, String tag, String className, String text) {
        HTMLElement child = HTMLDocument.current().createElement(tag);
        child.setClassName(className);
        child.setTextContent(text);
        parent.appendChild(child);
        return child;
    }

    static HTMLElement cleared(String id) {
        HTMLElement element = get(id);
        element.setTextContent("");
        return element;
    }

    static void setText(String id, String text) {
        if (!text.equals(TEXTS.put(id, text))) {
            get(id).setTextContent(text);
        }
    }

    static void setText(HTMLElement element, String text) {
        if (!text.equals(element.getTextContent())) {
            element.setTextContent(text);
        }
    }

    static void setAttribute(HTMLElement element, String name, String value) {
        if (!Objects.equals(element.getAttribute(name), value)) {
            element.setAttribute(name, value);
        }
    }

    static void setShown(String id, boolean shown) {
        toggleAttribute(get(id), "hidden", !shown);
    }

    static void setEnabled(HTMLElement element, boolean enabled) {
        toggleAttribute(element, "disabled", !enabled);
    }

    /** Replaces any earlier handler of that event, and takes the place of what the browser would do. */
    static void on(HTMLElement element, String event, Runnable handler) {
        listen(element, event, (Event happened) -> {
            happened.preventDefault();
            handler.run();
        });
    }

    /** Replaces any earlier listener to that event. */
    @JSBody(
            params = {"element", "event", "listener"},
            script = "element['on' + event] = listener;")
    static native <E extends Event> void listen(HTMLElement element, String event, EventListener<E> listener);

    @JSBody(
            params = {"element", "name", "present"},
            script = "element.toggleAttribute(name, present);")
    static native void toggleAttribute(HTMLElement element, String name, boolean present);

    @JSBody(
            params = {"element", "name", "present"},
            script = "element.classList.toggle(name, present);")
    static native void toggleClass(HTMLElement element, String name, boolean present);

    @JSBody(params = "id", script = "return document.getElementById(id).value;")
    static native String value(String id);

    @JSBody(
            params = {"id", "value"},
            script = "document.getElementById(id).value = value;")
    static native void setValue(String id, String value);
}
