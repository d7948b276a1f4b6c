package dev.evenstep.browsercheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Gives a browser on this machine the compiled game, and takes its report. Other users of the machine cannot guess its path. */
final class LoopbackPageServer implements AutoCloseable {
    private static final String PAGE = "<!doctype html><script src=runtime.js></script><script src=repeat.js></script>";

    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    private final String prefix = "/" + UUID.randomUUID() + "/";
    private final CompletableFuture<String> report = new CompletableFuture<>();

    LoopbackPageServer(Path folder) throws IOException {
        server.createContext(prefix, exchange -> send(exchange, "text/html", PAGE.getBytes(UTF_8)));
        for (String name : List.of("runtime.js", "repeat.js", "game.wasm", "question.bin")) {
            String mediaType = name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
            server.createContext(
                    prefix + name, exchange -> send(exchange, mediaType, Files.readAllBytes(folder.resolve(name))));
        }
        server.createContext(prefix + "report", exchange -> {
            try (exchange) {
                report.complete(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            }
        });
        server.start();
    }

    private static void send(HttpExchange exchange, String mediaType, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", mediaType);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + prefix;
    }

    CompletableFuture<String> report() {
        return report;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
