package dev.evenstep.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A nats-server on free loopback ports, which can be killed and started again. */
final class NatsProcess implements AutoCloseable {
    private static final Set<Integer> PORTS_GIVEN_OUT = new HashSet<>();

    private final int port = freePort();
    private final int routePort = freePort();
    private final int monitorPort = freePort();
    private final String name = "nats-" + port;
    private final Path folder;
    private final List<String> command = new ArrayList<>();
    private Process process;

    NatsProcess(Path parent) throws IOException {
        folder = Files.createDirectories(parent.resolve(name));
        with("nats-server", "--addr", "127.0.0.1", "--port", port, "--http_port", monitorPort, "--name", name);
        with("--user", "node", "--pass", ClusterFixture.PASSWORD);
    }

    private static int freePort() throws IOException {
        while (true) {
            try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                if (PORTS_GIVEN_OUT.add(free.getLocalPort())) {
                    return free.getLocalPort();
                }
            }
        }
    }

    NatsProcess with(Object... options) {
        for (Object option : options) {
            command.add(option.toString());
        }
        return this;
    }

    NatsProcess withJetStream() {
        return with("--jetstream", "--store_dir", folder);
    }

    NatsProcess inCluster(List<NatsProcess> members) {
        String routes = members.stream().map(NatsProcess::routeUrl).collect(Collectors.joining(","));
        return with("--cluster_name", "test", "--cluster", routeUrl(), "--routes", routes);
    }

    /** Returns once it accepts clients. */
    NatsProcess start() throws Exception {
        process = new ProcessBuilder(command)
                .redirectError(folder.resolve("log").toFile())
                .start();
        while (!log().contains("Server is ready")) {
            if (!process.isAlive()) {
                throw new AssertionError(log());
            }
            Thread.sleep(10);
        }
        return this;
    }

    String name() {
        return name;
    }

    String url(String scheme, String host) {
        return scheme + "://node:" + ClusterFixture.PASSWORD + "@" + host + ":" + port;
    }

    String url() {
        return url("nats", "127.0.0.1");
    }

    private String routeUrl() {
        return "nats://127.0.0.1:" + routePort;
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    /** A page of its monitoring port, such as {@code jsz}. */
    JsonNode monitor(String page) throws IOException {
        try (InputStream in = URI.create("http://127.0.0.1:" + monitorPort + "/" + page)
                .toURL()
                .openStream()) {
            return new ObjectMapper().readTree(in);
        }
    }

    boolean isRunning() {
        return process != null && process.isAlive();
    }

    /** Stops it with SIGTERM, so that it tells the others. */
    void stop() {
        process.destroy();
        process.onExit().join();
    }

    /** Kills it. */
    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }
}
