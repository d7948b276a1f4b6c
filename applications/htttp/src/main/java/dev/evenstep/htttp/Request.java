package dev.evenstep.htttp;

import dev.evenstep.Limits;
import dev.evenstep.Text;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One whole request. Its methods throw a {@link RequestRejection} for what they cannot read.
 *
 * @param method in upper case
 * @param target the path, and any query
 */
record Request(String method, String target, HttpHeaders headers, String body) {
    private static final Pattern PATH =
            Pattern.compile("/room/([^/?]+)(?:/player/([^/?]+))?/?(?:\\?.*)?", Pattern.CASE_INSENSITIVE);

    /** The CODE of the path, as it was typed. */
    String room() {
        return path().group(1);
    }

    /** The ID of the path, if it goes on to a player. */
    Optional<String> player() {
        return Optional.ofNullable(path().group(2));
    }

    private Matcher path() {
        Matcher path = PATH.matcher(target);
        if (!path.matches()) {
            throw new RequestRejection(404, "no-such-path", "A path is /room/new, /room/CODE or /room/CODE/player/ID.");
        }
        return path;
    }

    /** Empty if there is none. */
    String header(String name) {
        List<String> values = headers.getAll(name);
        if (values.size() > 1) {
            throw RequestRejection.bad("Give " + name + " only once.");
        }
        return values.isEmpty() ? "" : values.get(0).strip();
    }

    /** The body, or else the query, which a person can type without counting bytes. */
    String argument() {
        int mark = target.indexOf('?');
        String query = mark < 0 ? "" : target.substring(mark + 1);
        if (!query.isEmpty() && !body.isBlank()) {
            throw RequestRejection.bad("Give the argument as the body or after a '?', but not as both.");
        }
        return body.isBlank() ? query : body.strip();
    }

    /** The argument as {@code a=1&b=2}, with the keys in lower case. Each must be one of {@code known}. */
    Map<String, String> form(List<String> known) {
        var form = new HashMap<String, String>();
        new QueryStringDecoder(argument().replaceAll("[\r\n]+", "&"), false)
                .parameters()
                .forEach((given, values) -> {
                    String key = given.strip().toLowerCase(Locale.ROOT);
                    if (!known.contains(key)) {
                        throw RequestRejection.bad(
                                "'" + Text.clean(key, 20) + "' means nothing here. Use KEY=VALUE, joined by '&', with: "
                                        + String.join(", ", known) + ".");
                    } else if (form.put(key, values.get(0).strip()) != null || values.size() > 1) {
                        throw RequestRejection.bad("Give " + key + " only once.");
                    }
                });
        return form;
    }

    static int number(String what, String text, int min, int max) {
        if (!text.matches("[0-9]{1,9}")) {
            throw RequestRejection.bad(what + " must be a whole number, not '" + Text.clean(text, 20) + "'.");
        }
        return Limits.check(what, Integer.parseInt(text), min, max);
    }
}
