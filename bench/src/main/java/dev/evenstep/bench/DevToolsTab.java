package dev.evenstep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The one tab of a new headless Chromium, driven by the DevTools protocol. It can reach nothing but loopback. */
final class DevToolsTab implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    private final ObjectMapper json = new ObjectMapper();
    private final BlockingQueue<JsonNode> received = new LinkedBlockingQueue<>();
    private final Command chromium;
    private final WebSocket socket;
    private int lastId;

    DevToolsTab(Path folder) throws IOException, InterruptedException {
        var words = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--remote-debugging-port=0",
                "--user-data-dir=" + folder.resolve("profile"),
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "about:blank"));
        if (System.getProperty("user.name").equals("root")) {
            words.add("--no-sandbox");
        }
        chromium = new Command(folder, words);
        String address =
                chromium.await("DevTools listening on ws://([^/]+)", TIMEOUT).group(1);
        JsonNode tabs = json.readTree(
                URI.create("http://" + address + "/json/list").toURL().openStream());
        String tab = tabs.valueStream()
                .filter(target -> target.path("type").asText().equals("page"))
                .findFirst()
                .orElseThrow()
                .path("webSocketDebuggerUrl")
                .asText();
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(tab), new Receiver())
                .join();
    }

    /** Returns its result. Events that come before that are dropped. */
    JsonNode call(String method, Map<String, ?> parameters) throws IOException, InterruptedException {
        send(method, parameters);
        JsonNode answer = next();
        while (answer.path("id").asInt() != lastId) {
            answer = next();
        }
        return answer.path("result");
    }

    private void send(String method, Map<String, ?> parameters) throws IOException {
        socket.sendText(json.writeValueAsString(Map.of("id", ++lastId, "method", method, "params", parameters)), true)
                .join();
    }

    private JsonNode next() throws IOException, InterruptedException {
        JsonNode message = received.poll(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        if (message == null || message.has("error")) {
            throw new IOException(
                    "Chromium " + (message == null ? "does not answer." : "says " + message.get("error")));
        }
        return message;
    }

    /** The value of a script, or of the promise that it gives. */
    double evaluate(String script) throws IOException, InterruptedException {
        return call("Runtime.evaluate", Map.of("expression", script, "awaitPromise", true))
                .at("/result/value")
                .asDouble(Double.NaN);
    }

    /** The events of DevTools' timeline over that long. */
    List<JsonNode> trace(Duration length) throws IOException, InterruptedException {
        call("Tracing.start", Map.of("categories", "-*,devtools.timeline"));
        Thread.sleep(length.toMillis());
        send("Tracing.end", Map.of());
        List<JsonNode> events = new ArrayList<>();
        for (JsonNode message = next();
                !message.path("method").asText().equals("Tracing.tracingComplete");
                message = next()) {
            message.at("/params/value").forEach(events::add);
        }
        return events;
    }

    @Override
    public void close() {
        chromium.process().descendants().forEach(ProcessHandle::destroyForcibly);
        chromium.close();
    }

    private final class Receiver implements WebSocket.Listener {
        private final StringBuilder message = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
                try {
                    received.add(json.readTree(message.toString()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                message.setLength(0);
            }
            from.request(1);
            return CompletableFuture.completedFuture(null);
        }
    }
}
