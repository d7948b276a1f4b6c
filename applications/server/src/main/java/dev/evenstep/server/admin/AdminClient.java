package dev.evenstep.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.evenstep.Limits;
import dev.evenstep.net.Home;
import io.netty.handler.codec.http.QueryStringEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gives commands to the server that runs from a home. A failure is an exception with one line for the operator. */
public record AdminClient(Home home) {
    private static final int TIMEOUT_SECONDS = 10;

    /** Asks for {@code status}, {@code rooms}, {@code players} or {@code log-level}. */
    public JsonNode get(String command) throws IOException {
        return call("GET /" + command, new byte[0]);
    }

    public JsonNode post(String command, Map<String, String> arguments) throws IOException {
        var target = new QueryStringEncoder("/" + command);
        arguments.forEach(target::addParam);
        return call("POST " + target, new byte[0]);
    }

    /** {@code request} is the JSON that describes the room. */
    public JsonNode reserve(byte[] request) throws IOException {
        Limits.check("The size of a reservation", request.length, 0, ReservationRequest.MAX_BYTES);
        return call("POST /reserve", request);
    }

    // A blocking Unix socket has no timeout, but an interrupt closes it.
    private JsonNode call(String request, byte[] content) throws IOException {
        var exchange = new FutureTask<>(() -> exchange(request, content));
        new Thread(exchange, "evenstep-ctl").start();
        try {
            JsonNode body = exchange.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
            if (body.has("error")) {
                throw new IOException(body.get("error").asText());
            }
            return body;
        } catch (ExecutionException e) {
            String advice = "Start one with 'evenstep serve', or check EVENSTEP_HOME and your user.";
            throw new IOException("No server is running from " + home.path() + ". " + advice, e);
        } catch (TimeoutException e) {
            String advice = "Check that its process is not stopped.";
            throw new IOException("The server did not answer within " + TIMEOUT_SECONDS + " s. " + advice, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The wait for the server was interrupted.", e);
        } finally {
            exchange.cancel(true);
        }
    }

    private JsonNode exchange(String request, byte[] content) throws IOException {
        try (var socket = SocketChannel.open(UnixDomainSocketAddress.of(AdminSocket.path(home)))) {
            OutputStream out = Channels.newOutputStream(socket);
            out.write((request + " HTTP/1.0\r\nContent-Length: " + content.length + "\r\n\r\n").getBytes(UTF_8));
            out.write(content);
            String response = new String(Channels.newInputStream(socket).readAllBytes(), UTF_8);
            return new ObjectMapper().readTree(response.substring(response.indexOf("\r\n\r\n")));
        }
    }
}
