package dev.evenstep.examples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Events;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Harmless;
import dev.evenstep.InputFormat;
import dev.evenstep.InputWriter;
import dev.evenstep.Listing;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.State;
import dev.evenstep.Tick;
import dev.evenstep.Viewing;
import dev.evenstep.games.blocks.Action;
import dev.evenstep.games.blocks.AutoRepeat;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Invite;
import dev.evenstep.net.Network;
import dev.evenstep.net.PendingCall;
import dev.evenstep.net.RefusedException;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.testkit.Direction;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The code of the guide and of the smaller pages, among the things that it takes for granted. It is never run. */
@SuppressWarnings("UnusedVariable")
abstract class GuideCode {
    enum Phase {
        SERVE,
        RALLY
    }

    static final class Bullet implements State {
        @Override
        public void fields(Fields f) {}
    }

    record PongBot(Setup setup, int seat) implements Controls<Pong> {
        @Override
        public void read(Pong game, InputWriter input) {}
    }

    static final class Pong implements Game {
        static final GameType<Pong> TYPE = GameType.builder("pong", Pong::new)
                .version(3)
                .tickRate(60)
                .seats(2, 4)
                .input(InputFormat.held(1))
                .bot(PongBot::new)
                .build();

        final float[] speeds = new float[2];
        final State ball = new Bullet();
        final List<Bullet> bullets = new ArrayList<>();
        int score;
        Phase phase = Phase.SERVE;

        Pong(Setup setup) {}

        @Override
        public void step(Tick tick) {}

        @Override
        public void fields(Fields f) {
            score = f.int32("score", score);
            phase = f.choice("phase", phase, Phase.values());
            f.floats("speeds", speeds);
            f.object("ball", ball);
            f.list("bullets", bullets, Bullet::new);
        }
    }

    @Harmless("It is only shown in the profiler.")
    private long stepNanos;

    abstract void draw(Pong game, float alpha);

    void playing(String[] arguments, String invite, Rules rules, Controls<Pong> controls) throws IOException {
        Hosted<Pong> room = Evenstep.host(Pong.TYPE, controls);
        Netplay<Pong> net = Evenstep.join(invite, Pong.TYPE, controls);
        Netplay<Pong> alone = Evenstep.local(Pong.TYPE, rules, controls, new Options());
        Netplay<Pong> asked = Evenstep.start(arguments, Pong.TYPE, controls);

        net.update();
        draw(net.game(), net.alpha());
    }

    void withoutAWindow(Controls<Pong> controls) throws IOException, InterruptedException {
        Network network = Network.defaults().withPort(7500);
        Hosted<Pong> room = Evenstep.host(Pong.TYPE, Pong.TYPE.rules(), controls, new Options().name("Ada"), network);
        System.out.println(room.invite());
        try (Netplay<Pong> net = room.netplay()) {
            while (net.ending().isEmpty() && net.refusal().isEmpty()) {
                net.update();
                Thread.sleep(16);
            }
        }
    }

    void replays(Options options, Path folder, Path file) throws IOException {
        options.record(() -> Files.newOutputStream(Files.createTempFile(folder, "pong-", ".replay")));

        Viewing<Pong> replay = Evenstep.replay(file, Pong.TYPE, Events.NONE);
        replay.seek(600);
        replay.speed(2);
        replay.update();
    }

    void onAServer(String typed, Rules rules, Controls<Pong> controls, Options options, Network network)
            throws RefusedException {
        ServerAddress server = ServerAddress.parse("evenstep://play.example.com#PIN");
        Hosted<Pong> room = Evenstep.create(server, Pong.TYPE, rules, controls, options, network);
        room.netplay().access(Lobby.Access.LISTED);

        Invite invite = server.invite(new RoomCode(typed));
        List<Listing> rooms = Evenstep.browse(server, Pong.TYPE, network);
        Hosted<Pong> any = Evenstep.quickJoin(server, Pong.TYPE, controls, options, network);
    }

    abstract void play(Hosted<Pong> room);

    abstract void show(String message);

    void withoutBlocking(ServerAddress server, Controls<Pong> controls, Options options, Network network) {
        PendingCall<Hosted<Pong>> joining = Evenstep.quickJoinAsync(server, Pong.TYPE, controls, options, network);

        try {
            joining.poll().ifPresent(this::play);
        } catch (RefusedException e) {
            show(e.getMessage());
        }

        joining.cancel();
    }

    void commanding(Netplay<Pong> net, Bytes move) {
        net.command(move);
    }

    void obeying(Tick tick, int seat) {
        for (Bytes move : tick.commands(seat)) play(seat, move);
    }

    abstract void play(int seat, Bytes move);

    void simulating() {
        var match = Simulation.of(Pong.TYPE).link(Profile.WIFI).seed(7).start();
        match.runUntilTick(600);
        match.player(1).outage(Duration.ofSeconds(3), Direction.BOTH);
        match.runUntilTick(1200);

        assertThat(match.player(0).stats().stalledTicks()).isPositive();
    }

    void repeatingKeys() {
        var keys = new AutoRepeat();
        Controls<Blocks> controls = (game, input) -> keys.drain(input, System.nanoTime());

        keys.press(Action.LEFT, System.nanoTime());
        keys.tap(Action.CW);
    }
}
