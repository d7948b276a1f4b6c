package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** What one command printed, and its exit status. */
record Run(int status, String out, String err) {
    /** Runs a command in this JVM. */
    static Run of(Object... args) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.run(
                Stream.of(args).map(String::valueOf).toArray(String[]::new),
                new PrintWriter(out, true),
                new PrintWriter(err, true));
        return new Run(status, out.toString(), err.toString());
    }

    /** The events of that name. Every line of the output must be JSON. */
    List<JsonNode> events(String name) {
        return out.lines()
                .map(Run::json)
                .filter(event -> event.get("event").asText().equals(name))
                .toList();
    }

    JsonNode event(String name) {
        assertThat(events(name)).as(toString()).hasSize(1);
        return events(name).get(0);
    }

    /** The tick and hash of its one {@code ended} event. */
    String end() {
        return event("ended").get("tick") + " " + event("ended").get("hash").asText();
    }

    void failed(int expected, String cause) {
        assertThat(status).as(toString()).isEqualTo(expected);
        assertThat(err).contains(cause).hasLineCount(1).doesNotContain("Exception");
    }

    static JsonNode json(String line) {
        try {
            return new ObjectMapper().readTree(line);
        } catch (IOException e) {
            throw new AssertionError("Not JSON: " + line, e);
        }
    }
}
