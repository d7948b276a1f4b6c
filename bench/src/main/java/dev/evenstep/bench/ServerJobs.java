package dev.evenstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLContext;

/** What operators, backends and scripts ask of a server on which others are playing. */
final class ServerJobs {
    private static final int PLAYERS = 40;
    private static final int CALLS = 21;

    private ServerJobs() {}

    static void measure(int scale, Path folder, InterfaceTimings timings) throws Exception {
        if (scale == 1) {
            timings.time("`serve` until it listens", 3, () -> {
                try (var server = new Command(folder, "", "serve --bind 127.0.0.1 --port 0".split(" "))) {
                    server.await("evenstep://", InterfaceTimings.TIMEOUT);
                }
            });
        }
        try (var server = new LoadedServer("[htttp]\nport = 0\n", List.of());
                var load = new Command(
                        folder,
                        "",
                        ("load " + server.address + " counter --players 2 --json --seconds 600 --clients "
                                        + PLAYERS * scale)
                                .split(" "))) {
            load.await("\"event\":\"playing\"", InterfaceTimings.TIMEOUT);
            timings.timeCommand("`ctl status`, beside 40 players", server.home, "ctl status");
            timings.timeCommand("`ctl players`, beside 40 players", server.home, "ctl players");
            timings.time("A scrape of the metrics, beside 40 players", CALLS, server::scrape);
            ServerAddress address = ServerAddress.parse(server.address);
            Network network = Network.defaults().withHome(Home.at(folder));
            timings.time(
                    "`Evenstep.createEmpty`, beside 40 players",
                    CALLS,
                    () -> Evenstep.createEmpty(address, "", "", Counter.TYPE.info(), Counter.TYPE.rules(), network));
            timings.time("`Evenstep.browse`, beside 40 players", CALLS, () -> Evenstep.browse(address, network));
            timeScript(Integer.parseInt(server.printed("htttp://[\\d.]+:(\\d+)")), timings);
        }
    }

    private static void timeScript(int port, InterfaceTimings timings) throws Exception {
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
        try (Socket socket = tls.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
            socket.setTcpNoDelay(true);
            var room = new AtomicReference<String>();
            timings.time(
                    "HTTTP: a first connection and `JOIN /room/new`, beside 40 players",
                    1,
                    () -> room.set(ask(socket, "JOIN /room/new HTTTP/1.0\nState-Rate: 0")));
            String code = new ObjectMapper().readTree(room.get()).get("room").asText();
            timings.time(
                    "HTTTP: `STATE`, beside 40 players",
                    CALLS,
                    () -> ask(socket, "STATE /room/" + code + " HTTTP/1.0\nPlayer-Id: 1"));
        }
    }

    /** Returns the body of the reply. */
    private static String ask(Socket socket, String request) throws IOException {
        socket.getOutputStream().write((request + "\n\n").getBytes(UTF_8));
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) new DataInputStream(socket.getInputStream()).readUnsignedByte());
        }
        int length = (int) Jvm.find("(?s)^HTTTP/1.0 20\\d.*Content-Length: (\\d+)", head.toString());
        return new String(socket.getInputStream().readNBytes(length), UTF_8);
    }
}
