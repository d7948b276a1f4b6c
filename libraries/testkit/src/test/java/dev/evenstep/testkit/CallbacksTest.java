package dev.evenstep.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Delivery;
import dev.evenstep.Effect;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.Netplay;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every call on a {@link Netplay} is safe from every callback. The simulator's invariants hold throughout. */
class CallbacksTest {
    private static final int TICKS = 120;
    private static final Map<String, Consumer<Netplay<?>>> CALLS = new TreeMap<>(Map.of(
            "close", Netplay::close,
            "update", Netplay::update,
            "the rest", CallbacksTest::callTheRest));

    /** The name of each callback so far. */
    private final List<String> callbacks = new ArrayList<>();

    private Consumer<String> onCallback = name -> {};

    private static void callTheRest(Netplay<?> net) {
        assertThat(List.of(
                        net.game(),
                        net.setup(),
                        net.tick(),
                        net.alpha(),
                        net.stats(),
                        net.phase(),
                        net.seats(),
                        net.countdown(),
                        net.waiting(),
                        net.authority(),
                        net.isReconnecting()))
                .doesNotContainNull();
        net.simulate(true);
        net.simulate(false);
        net.delay(OptionalInt.of(4));
        net.send(Netplay.EVERYONE, Bytes.of((byte) 1), Delivery.RELIABLE);
        net.send(Netplay.EVERYONE, Bytes.of((byte) 2), Delivery.UNRELIABLE);
        net.ready(true);
        net.start();
        net.rules(net.setup().rules());
        net.access(Lobby.Access.LOCKED);
        net.kick(9);
        net.assign(9, List.of());
        net.ownerSetup(Bytes.EMPTY);
        net.seatSetup(Bytes.EMPTY);
    }

    private void called(String name) {
        callbacks.add(name);
        onCallback.accept(name);
    }

    private Simulation<Toy> lobby(Mode mode) {
        var type = Toy.builder(Toy.HELD.info().input(), (toy, tick) -> tick.emit(1, 0, tick.number()))
                .modes(Mode.values())
                .build();
        var events = new Events() {
            @Override
            public void started(int tick) {
                called("started");
            }

            @Override
            public void cue(Effect effect) {
                called("cue");
            }

            @Override
            public void confirmed(Effect effect) {
                called("confirmed");
            }

            @Override
            public void ended(Ending ending) {
                called("ended");
            }
        };
        return Simulation.of(type)
                .link(Profile.FAR)
                .rules(r -> r.withMode(mode).withTickLimit(TICKS).withCountdown(ofSeconds(1)))
                .player(
                        1,
                        m -> m.framesPerSecond(20)
                                .controls((game, input) -> {
                                    called(input.tick() < TICKS / 2 ? "first controls" : "controls");
                                    input.putShort(input.tick() / 5);
                                })
                                .options()
                                .events(events)
                                .record(() -> {
                                    called("recording");
                                    return new ByteArrayOutputStream();
                                }))
                .lobby();
    }

    static Stream<Arguments> cases() {
        return Stream.of(Mode.values())
                .flatMap(mode -> Stream.of("recording", "started", "controls", "cue", "confirmed", "ended")
                        .flatMap(callback -> CALLS.keySet().stream().map(call -> Arguments.of(mode, callback, call))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aMatchEndsOnceAndNothingFollows(Mode mode, String callback, String call) {
        Simulation<Toy> match = lobby(mode);
        Player<Toy> player = match.player(1);
        onCallback = name -> {
            if (name.equals(callback)) {
                onCallback = later -> {};
                callbacks.add("the call");
                CALLS.get(call).accept(player.net());
            }
        };
        match.players().forEach(each -> each.net().rematch());
        match.runFor(ofSeconds(8));

        boolean left = call.equals("close") && !callback.equals("ended");
        assertThat(player.ending().reason()).isEqualTo(left ? Ending.Reason.LEFT : Ending.Reason.TICK_LIMIT);
        assertThat(callbacks).containsOnlyOnce("ended", "the call");
        assertThat(callbacks.subList(callbacks.indexOf("ended"), callbacks.size()))
                .isSubsetOf("ended", "the call");
        if (left) {
            assertThat(callbacks.subList(callbacks.indexOf("the call"), callbacks.size()))
                    .doesNotContain("controls", "first controls");
        }
        if (!mode.hasViews()) {
            assertThat(player.tick()).isEqualTo(player.ending().tick());
        }
    }
}
