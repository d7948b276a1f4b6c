package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import com.fasterxml.jackson.databind.JsonNode;
import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Ending;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Tick;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.logging.Logs;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.Ask;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Created;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Refused;
import dev.evenstep.protocol.Message.Welcome;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.server.admin.AdminClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** What the server's tests share: a server on loopback, its log, and a frame loop for its players. */
@Timeout(60)
public abstract class ServerFixture {
    protected static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    protected static final Duration TIMEOUT = Duration.ofSeconds(25);
    public static final GameType<Sum> SUM =
            GameType.builder("sum", setup -> new Sum()).seats(2, 4).build();
    public static final Rules ENDLESS = SUM.rules().withCountdown(Duration.ZERO);
    public static final Create CREATE = new Create(SUM.info(), ENDLESS, "", "", false);

    @TempDir
    public Path folder;

    public final Queue<String> log = new ConcurrentLinkedQueue<>();
    protected final Logger logger = (Logger) LoggerFactory.getLogger("dev.evenstep.server");
    public Server server;
    AdminClient ctl;
    public int port;

    public final List<Netplay<?>> players = new ArrayList<>();
    private final List<RawWebSocket> peers = new ArrayList<>();
    private final AppenderBase<ILoggingEvent> tap = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            log.add(event.getFormattedMessage());
        }
    };
    public Logs logs;

    /** A game whose state depends on every input. */
    protected static final class Sum implements Game {
        int mixed;

        @Override
        public void step(Tick tick) {
            for (int seat = 0; seat < tick.seats(); seat++) {
                mixed = mixed * 31 + tick.input(seat).getByte();
            }
        }

        @Override
        public void fields(Fields f) {
            mixed = f.int32("mixed", mixed);
        }
    }

    @BeforeEach
    protected void tapTheLog() {
        logs = Logs.start(home(), "test");
        tap.start();
        logger.addAppender(tap);
        logger.setAdditive(false);
    }

    @AfterEach
    protected void everythingStopsAndNoThreadStays() throws Exception {
        players.forEach(Netplay::close);
        players.clear();
        for (RawWebSocket peer : peers) {
            peer.close();
        }
        if (server != null) {
            server.close();
        }
        logger.detachAppender(tap);
        logger.setAdditive(true);
        logs.close();
        until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName()
                        .matches("evenstep-(front|rooms|admin|metrics|htttp|replays|results|directory|nats|mover).*")));
    }

    protected Home home() {
        return Home.at(folder.resolve("server"));
    }

    protected Path configure(String... lines) throws IOException {
        return Files.writeString(folder.resolve("server.toml"), "version = 1\n" + String.join("\n", lines));
    }

    protected Server.Launch launch(Optional<Path> config, List<GameType<?>> games) {
        return new Server.Launch(
                home(),
                config,
                Optional.of(LOOPBACK),
                Optional.of(0),
                games,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    protected void serve(String... lines) throws IOException {
        serve(launch(lines.length == 0 ? Optional.empty() : Optional.of(configure(lines)), List.of()));
    }

    protected void serve(Server.Launch launch) throws IOException {
        server = Server.start(launch, logs);
        port = URI.create(server.address()).getPort();
        ctl = new AdminClient(home());
    }

    protected String address() {
        return server.address();
    }

    protected RawWebSocket peer() throws IOException {
        return peer(LOOPBACK);
    }

    protected RawWebSocket peer(InetAddress from) throws IOException {
        var peer = new RawWebSocket(port, from);
        peers.add(peer);
        return peer;
    }

    /** The answer to a first message, after which the connection is dropped. */
    protected Message answer(Message first) throws Exception {
        try (var peer = new RawWebSocket(port)) {
            return peer.send(first).next();
        }
    }

    protected Refusal.Reason refusal(Message first) throws Exception {
        Message answer = answer(first);
        assertThat(answer).isInstanceOf(Refused.class);
        return ((Refused) answer).refusal().reason();
    }

    protected RoomCode create(Rules rules) throws Exception {
        return create(new Create(SUM.info(), rules, "", "", false));
    }

    protected RoomCode create(Create create) throws Exception {
        try (var peer = new RawWebSocket(port)) {
            return peer.send(create).next(Created.class).code();
        }
    }

    protected static RoomCode otherThan(RoomCode code) {
        return new RoomCode(code.text().equals("AAAAA") ? "BBBBB" : "AAAAA");
    }

    protected static Hello hello(RoomCode code, String ticket) {
        var token = new byte[MessageCodec.KEY_BYTES];
        new SecureRandom().nextBytes(token);
        return new Hello(
                code,
                SUM.info(),
                "raw",
                List.of(""),
                OptionalInt.empty(),
                Bytes.of(token),
                new Credentials("", ticket, List.of()),
                false);
    }

    protected static Hello spectator(RoomCode code) {
        return new Hello(
                code,
                SUM.info(),
                "",
                List.of(),
                OptionalInt.empty(),
                hello(code, "").token(),
                Credentials.NONE,
                false);
    }

    /** Joins with no game behind it, and stays. */
    protected RawWebSocket enter(Hello hello) throws Exception {
        RawWebSocket peer = peer().send(hello);
        peer.next(Welcome.class);
        return peer;
    }

    protected Netplay<Sum> join(RoomCode code, Options options) throws Exception {
        return join(SUM, code, options, port);
    }

    protected Netplay<Sum> join(GameType<Sum> type, RoomCode code, Options options, int through) throws Exception {
        return join(type, (game, input) -> input.putByte(input.tick() / 3 + input.seat()), code, options, through);
    }

    /** Joins with the game's own bot at the controls. */
    protected Netplay<Blocks> joinBlocks(RoomCode code, Options options) throws Exception {
        return join(Blocks.TYPE, Blocks.TYPE.bot(), code, options, port);
    }

    protected <G extends Game> Netplay<G> join(
            GameType<G> type, Controls<? super G> controls, RoomCode code, Options options, int through)
            throws Exception {
        var invite = new Invite(
                "127.0.0.1", through, code, Optional.of(URI.create(address()).getFragment()));
        Network network = Network.defaults()
                .withHome(Home.at(folder.resolve("player" + players.size())))
                .withTimeout(TIMEOUT);
        Netplay<G> player = Evenstep.join(invite, type, controls, options, network);
        players.add(player);
        until(() -> player.lobby().isPresent() || player.refusal().isPresent());
        return player;
    }

    /** Two players, in a match that has begun. */
    protected List<Netplay<Sum>> duel(RoomCode code) throws Exception {
        var both = List.of(join(code, new Options().name("Ada")), join(code, new Options().name("Bob")));
        until(() -> both.stream().allMatch(player -> player.tick() > 0));
        return both;
    }

    protected void assertAgree(List<Netplay<Sum>> both, int tick) throws Exception {
        until(() -> both.stream().allMatch(player -> player.ending().isPresent()));
        Ending ending = both.get(0).ending().orElseThrow();
        assertThat(ending.reason()).as(ending.message()).isEqualTo(Ending.Reason.TICK_LIMIT);
        assertThat(ending.tick()).isEqualTo(tick);
        assertThat(both.get(1).ending()).contains(ending);
    }

    protected Refusal refusalOf(Netplay<?> player) throws Exception {
        until(() -> player.refusal().isPresent());
        return player.refusal().orElseThrow();
    }

    protected int status(String count) throws IOException {
        return ctl.get("status").get(count).asInt();
    }

    protected JsonNode post(String command) throws IOException {
        return ctl.post(command, Map.of());
    }

    protected void untilLogged(String words) throws Exception {
        until(() -> log.stream().anyMatch(line -> line.contains(words)));
    }

    protected void until(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (!condition.call()) {
            assertThat(System.nanoTime() < deadline)
                    .as("Still waiting, after %s", log)
                    .isTrue();
            players.forEach(Netplay::update);
            LockSupport.parkNanos(2_000_000);
        }
    }

    public static Ask ask(RoomCode code) {
        return ask(code, Bytes.of(new byte[MessageCodec.KEY_BYTES]));
    }

    static Ask ask(RoomCode code, Bytes token) {
        return new Ask(code, token, Credentials.NONE);
    }
}
