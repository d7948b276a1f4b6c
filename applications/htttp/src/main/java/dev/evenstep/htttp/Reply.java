package dev.evenstep.htttp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.RoomCode;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Instant;
import java.util.Date;

/** The answer to one request. A push has the same shape, under another first line. */
final class Reply {
    static final String VERSION = "HTTTP/1.0";

    private final int status;
    private final JsonNode body;
    private final StringBuilder headers = new StringBuilder();

    Reply(int status, JsonNode body) {
        this.status = status;
        this.body = body;
    }

    /** {@code value} must not come from a client. */
    Reply with(String header, Object value) {
        headers.append(header).append(": ").append(value).append("\r\n");
        return this;
    }

    byte[] encode() {
        return encode(VERSION + " " + HttpResponseStatus.valueOf(status), headers, body);
    }

    static byte[] push(RoomCode room, JsonNode state) {
        return encode("STATE /room/" + room + " " + VERSION, "", state);
    }

    // The body ends its line, for a person who reads it in a terminal.
    private static byte[] encode(String first, CharSequence headers, JsonNode body) {
        String json = body + "\n";
        return (first + "\r\nDate: " + DateFormatter.format(Date.from(Instant.now())) + "\r\n" + headers
                        + "Content-Type: application/json\r\nContent-Length: " + json.getBytes(UTF_8).length
                        + "\r\n\r\n" + json)
                .getBytes(UTF_8);
    }
}
