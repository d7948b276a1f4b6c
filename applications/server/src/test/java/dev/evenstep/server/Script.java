package dev.evenstep.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A connection to the HTTTP gateway of a test's own server. */
final class Script implements AutoCloseable {
    final Socket socket;
    String room = "";
    String player = "";

    private final DataInputStream in;

    /** A reply or a push. */
    record Heard(String first, Map<String, String> headers, JsonNode json) {
        boolean isPush() {
            return first.startsWith("STATE ");
        }

        Heard is(int status) {
            assertThat(first).as(json.toString()).startsWith("HTTTP/1.0 " + status + " ");
            assertThat(headers.get("Date")).matches("\\w{3}, \\d\\d \\w{3} \\d{4} [\\d:]{8} GMT");
            return this;
        }

        void is(int status, String reason) {
            assertThat(is(status).json.path("reason").asText()).isEqualTo(reason);
        }
    }

    Script(Server server) throws IOException {
        socket = RawWebSocket.TLS
                .getSocketFactory()
                .createSocket(
                        ServerFixture.LOOPBACK,
                        URI.create(server.htttpAddress().orElseThrow()).getPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) ServerFixture.TIMEOUT.toMillis());
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    Heard join(String where, String... headers) throws IOException {
        Heard reply = ask("JOIN /room/" + where, headers);
        room = reply.json().path("room").asText(room);
        player = reply.headers().getOrDefault("Player-Id", player);
        return reply;
    }

    Heard onRoom(String method) throws IOException {
        return ask(method + " /room/" + room, "Player-Id: " + player);
    }

    Heard act(String method, String argument) throws IOException {
        return send(method + " /room/" + room + "/player/" + player + " HTTTP/1.0\r\nPlayer-Id: " + player
                + "\r\nContent-Length: " + argument.length() + "\r\n\r\n" + argument);
    }

    Heard ask(String request, String... headers) throws IOException {
        return send(request + " HTTTP/1.0\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n");
    }

    Heard send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return reply();
    }

    Heard reply() throws IOException {
        Heard heard = next();
        return heard.isPush() ? reply() : heard;
    }

    /** The next pushed state in which the field at {@code pointer} has that value. */
    JsonNode until(String pointer, Object value) throws IOException {
        long deadline = System.nanoTime() + ServerFixture.TIMEOUT.toNanos();
        while (true) {
            Heard heard = next();
            assertThat(heard.first()).isEqualTo("STATE /room/" + room + " HTTTP/1.0");
            if (heard.json().at(pointer).asText().equals(value.toString())) {
                return heard.json();
            }
            assertThat(System.nanoTime())
                    .as("Still waiting, at %s", heard.json())
                    .isLessThan(deadline);
        }
    }

    Heard next() throws IOException {
        String first = line();
        var headers = new HashMap<String, String>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            headers.put(line.substring(0, line.indexOf(':')), line.substring(line.indexOf(':') + 2));
        }
        return new Heard(
                first,
                headers,
                new ObjectMapper().readTree(in.readNBytes(Integer.parseInt(headers.get("Content-Length")))));
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        while (line.indexOf("\r\n") < 0) {
            line.append((char) in.readUnsignedByte());
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
