package dev.evenstep.page;

import org.teavm.jso.JSBody;

/** What the page asks of the browser beyond its elements. A browser may refuse any of it, and the page then does without. */
final class BrowserServices {
    private BrowserServices() {}

    /** Empty if it was never saved. */
    @JSBody(
            params = "key",
            script = "try { return localStorage.getItem('evenstep.1.' + key) || ''; } catch (e) { return ''; }")
    static native String preference(String key);

    @JSBody(
            params = {"key", "value"},
            script = "try { localStorage.setItem('evenstep.1.' + key, value); } catch (e) {}")
    static native void savePreference(String key, String value);

    /** Whether the page's address has that word before its {@code #}, as in {@code ?bot}. */
    @JSBody(params = "name", script = "return new URLSearchParams(location.search.toLowerCase()).has(name);")
    static native boolean hasQuery(String name);

    /** How this tab last entered the room in its address; empty if it has not. It outlasts a reload. */
    @JSBody(script = "return history.state || '';")
    static native String enteredAs();

    /** Changes the address's part from its {@code #} on, and loads nothing. */
    @JSBody(
            params = {"fragment", "enteredAs"},
            script = "history.replaceState(enteredAs, '', location.pathname + location.search + fragment);")
    static native void setAddress(String fragment, String enteredAs);

    /** The clipboard's own interface is closed to a page without https, so this selects the link and copies that. */
    @JSBody(params = "fragment", script = """
            var field = document.body.appendChild(document.createElement('input'));
            field.readOnly = true;
            field.value = location.origin + location.pathname + fragment;
            field.select();
            var copied = document.execCommand('copy');
            field.remove();
            return copied;""")
    static native boolean copyLink(String fragment);

    /** It lasts until the page is hidden. */
    @JSBody(
            script =
                    "if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request('screen').then(null, function() {});")
    static native void keepScreenOn();

    @JSBody(script = "return document.hidden;")
    static native boolean isHidden();

    @JSBody(script = "return matchMedia('(pointer: coarse)').matches;")
    static native boolean isTouchScreen();
}
