package dev.evenstep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.ChangeRules;
import dev.evenstep.protocol.MessageCodec;
import dev.evenstep.protocol.ValueCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RulesTest {
    private static final GameType<Adder> AT_120_HZ = GameType.builder("adder", setup -> new Adder())
            .tickRate(120)
            .modes(Mode.LOCKSTEP, Mode.ROLLBACK, Mode.AUTHORITATIVE, Mode.ELECTED)
            .seats(1, 8)
            .build();
    private static final Rules DEFAULT = AT_120_HZ.rules();

    @Property(seed = "1", tries = 2000)
    void anyOrderOfTheSameCallsGivesEqualRules(@ForAll long seed) throws MalformedException {
        var random = new Random(seed);
        Rules start = apply(DEFAULT, someCalls(random));
        if (isAccepted(start) && random.nextBoolean()) {
            start = overTheWire(start);
        }
        List<UnaryOperator<Rules>> calls = someCalls(random);
        Rules expected = apply(start, calls);

        for (int order = 0; order < 10; order++) {
            Collections.shuffle(calls, random);
            assertThat(apply(start, calls)).isEqualTo(expected);
        }
        if (isAccepted(expected)) {
            assertThat(overTheWire(expected)).isEqualTo(expected).hasSameHashCodeAs(expected);
        }
    }

    /** At most one call for each value. */
    private static List<UnaryOperator<Rules>> someCalls(Random random) {
        Mode mode = List.of(Mode.values()).get(random.nextInt(Mode.values().length));
        Late late = List.of(Late.values()).get(random.nextInt(Late.values().length));
        int seats = 1 + random.nextInt(4);
        int window = 4 * random.nextInt(3);
        int bots = random.nextInt(4);
        var calls = new ArrayList<UnaryOperator<Rules>>(List.of(
                rules -> rules.withMode(mode),
                rules -> rules.withLate(late),
                rules -> rules.withSeats(seats),
                rules -> rules.withWindow(window),
                rules -> rules.withBots(bots),
                rules -> rules.withBudget(5000 * seats),
                rules -> rules.withTickLimit(100 * seats),
                rules -> rules.withSeed(seats),
                rules -> rules.withHashInterval(seats),
                rules -> rules.withCountdown(Duration.ofNanos(1_234_567L * seats)),
                rules -> rules.withSpectators(bots),
                rules -> rules.withSpectatorDelay(Duration.ofSeconds(bots))));
        calls.removeIf(call -> random.nextBoolean());
        return calls;
    }

    private static Rules apply(Rules start, List<UnaryOperator<Rules>> calls) {
        Rules rules = start;
        for (UnaryOperator<Rules> call : calls) {
            rules = call.apply(rules);
        }
        return rules;
    }

    private static boolean isAccepted(Rules rules) {
        try {
            AT_120_HZ.info().check(rules);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static Rules overTheWire(Rules rules) throws MalformedException {
        return ((ChangeRules) MessageCodec.decode(MessageCodec.encode(new ChangeRules(rules)))).rules();
    }

    @Test
    void aValueThatWasNeverSetFollowsItsDefault() {
        assertThat(DEFAULT.window()).isZero();
        assertThat(DEFAULT.withMode(Mode.ROLLBACK).window()).isEqualTo(16);
        assertThat(DEFAULT.late()).isEqualTo(Late.WAIT);
        assertThat(DEFAULT.withSeats(3).late()).isEqualTo(Late.FILL);
        assertThat(DEFAULT.withMode(Mode.ELECTED).late()).isEqualTo(Late.FILL);
        assertThat(DEFAULT.withMode(Mode.ELECTED).withMode(Mode.LOCKSTEP)).isEqualTo(DEFAULT);
    }

    @Test
    void aValueThatWasSetStaysEvenIfItWasTheDefault() {
        assertThat(DEFAULT.withLate(Late.WAIT).withSeats(3).late()).isEqualTo(Late.WAIT);
        assertThat(DEFAULT.withWindow(3).withMode(Mode.ROLLBACK).window()).isEqualTo(3);
        assertThat(DEFAULT.withBots(5).withSeats(6).withMode(Mode.ELECTED).memberSeats())
                .isEqualTo(1);
    }

    @Test
    void valuesThatConflictAreRefusedByTheGameAndByASetup() {
        assertRefused(DEFAULT.withWindow(3), "must be 0 in lockstep mode");
        assertRefused(DEFAULT.withWindow(0).withMode(Mode.ROLLBACK), "at least 1");
        assertRefused(DEFAULT.withLate(Late.WAIT).withMode(Mode.ELECTED), "must be fill");
        assertRefused(DEFAULT.withBots(1), "Only a mode with views");
        assertRefused(DEFAULT.withBudget(5000), "Only a mode with views");
        assertRefused(DEFAULT.withBots(3).withMode(Mode.ELECTED), "bots must be from 0 to 2");
    }

    private static void assertRefused(Rules rules, String why) {
        assertThatThrownBy(() -> AT_120_HZ.info().check(rules)).hasMessageContaining(why);
        assertThatThrownBy(() -> Setup.of(rules, 1)).hasMessageContaining(why);
    }

    @Test
    void theDecoderRefusesValuesThatConflict() {
        byte[] rollback =
                ValueCodec.RULES.encode(DEFAULT.withMode(Mode.ROLLBACK)).toArray();
        byte[] lockstepWithAWindow =
                new String(rollback, ISO_8859_1).replace("rollback", "lockstep").getBytes(ISO_8859_1);

        assertThatThrownBy(() -> ValueCodec.RULES.decode(Bytes.of(lockstepWithAWindow)))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("window");
    }

    @Test
    void rulesFromARoomCanTakeAnyMode() throws MalformedException {
        Rules rollback = overTheWire(
                DEFAULT.withMode(Mode.ROLLBACK).withWindow(3).withSeats(3).withLate(Late.WAIT));
        Rules elected = overTheWire(DEFAULT.withMode(Mode.ELECTED).withBots(1).withBudget(5000));

        assertThat(rollback.withMode(Mode.ROLLBACK)).isEqualTo(rollback);
        assertThat(rollback.withMode(Mode.LOCKSTEP))
                .isEqualTo(DEFAULT.withSeats(3).withLate(Late.WAIT));
        assertThat(rollback.withMode(Mode.ELECTED))
                .isEqualTo(DEFAULT.withSeats(3).withMode(Mode.ELECTED));
        assertThat(elected.withMode(Mode.AUTHORITATIVE).views()).isEqualTo(elected.views());
        assertThat(elected.withMode(Mode.LOCKSTEP)).isEqualTo(DEFAULT);
    }

    @Test
    void aLobbysRulesKnowTheDefaultWindowForTheTickRate() {
        var rig = new RoomFixture(AT_120_HZ.info(), DEFAULT);
        var owner = rig.join(AT_120_HZ, RoomFixture.CODE, new Options());
        rig.run(5);

        Rules rules = owner.client.lobby().orElseThrow().rules();
        assertThat(rules.withMode(Mode.ROLLBACK).window()).isEqualTo(16);
    }
}
