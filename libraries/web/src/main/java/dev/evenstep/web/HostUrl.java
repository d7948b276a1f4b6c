package dev.evenstep.web;

import dev.evenstep.protocol.BrowserProtocol;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import org.teavm.jso.JSBody;

/**
 * Where a host's page is, or would be. A browser can check a host only by an authority's certificate, and never by a pin.
 *
 * @param folder a URL that ends in a slash
 */
record HostUrl(String folder) {
    /** How often one server may send a client on to another, before it has been let in. */
    static final int MAX_REDIRECTS = 8;

    private static final String INVITE_SCHEME = "evenstep://";
    private static final String AUTHORITY = "#ca";

    static HostUrl ofPage(String url) {
        return new HostUrl(Urls.folderOf(url));
    }

    static HostUrl of(Redirect redirect) throws MalformedException {
        String address = redirect.address();
        if (!address.startsWith(INVITE_SCHEME) || !address.endsWith(AUTHORITY)) {
            throw new MalformedException(
                    "a redirection to a server that no authority vouches for, which a browser cannot follow");
        }
        String location = address.substring(INVITE_SCHEME.length(), address.length() - AUTHORITY.length());
        return new HostUrl("https://" + location + (location.endsWith("/") ? "" : "/"));
    }

    String webSocket() {
        return "ws" + folder.substring("http".length()) + BrowserProtocol.PATH.substring(1);
    }

    /** A record may have no native method. */
    private static final class Urls {
        @JSBody(params = "url", script = "return new URL('.', url).href;")
        static native String folderOf(String url);
    }
}
