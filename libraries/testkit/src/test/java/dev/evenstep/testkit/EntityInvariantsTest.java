package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Entities;
import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Interest;
import dev.evenstep.Mode;
import dev.evenstep.Sent;
import dev.evenstep.SentFields;
import dev.evenstep.Tick;
import dev.evenstep.View;
import dev.evenstep.entity.EntityPublisher;
import dev.evenstep.entity.VisibleEntities;
import dev.evenstep.testkit.invariants.InterestOracle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Breaks each invariant of entities on purpose, and forges a lag. */
class EntityInvariantsTest {
    private enum Fault {
        NONE,
        /** The engine is told that the second seat sees everything, and the simulator that it sees nothing. */
        ENTITY_LEAKS,

        /** A member's copy keeps an entity that the authority never had. */
        GHOST
    }

    private static final class Coin extends Entity {
        @Override
        public void sent(SentFields f) {
            f.to(Sent.Audience.OWNER).int32("value", 5);
        }
    }

    private static final class Purse implements EntityGame {
        final Entities<Coin> coins = new Entities<>(List.of(Coin::new));
        final Fault fault;
        final List<Double> lags = new ArrayList<>();
        int questions;

        Purse(Fault fault) {
            this.fault = fault;
            coins.add(new Coin()).owner(0);
        }

        @Override
        public void step(Tick tick) {
            lags.add(tick.lag(1));
        }

        @Override
        public void fields(Fields f) {}

        @Override
        public Entities<Coin> entities() {
            return coins;
        }

        @Override
        public void interest(int seat, Interest sees) {
            if (fault != Fault.ENTITY_LEAKS || questions++ % 2 == 0) {
                sees.all();
            }
        }

        @Override
        public void spectatorInterest(Interest sees) {}

        @Override
        public int parts() {
            return 1;
        }

        @Override
        public void part(int part, View view) {
            if (view.isLoading() && fault == Fault.GHOST) {
                coins.add(new Coin());
            }
        }
    }

    private static Plan<Purse> plan(Fault fault, List<Purse> made) {
        GameType<Purse> type = GameType.builder("purse", setup -> {
                    made.add(new Purse(fault));
                    return made.get(made.size() - 1);
                })
                .input(InputFormat.held(1).withLag())
                .modes(Mode.AUTHORITATIVE)
                .bot((setup, seat) -> (game, input) -> input.putByte(input.tick()))
                .build();
        return Simulation.of(type).link(Profile.rtt(40)).rules(rules -> rules.withTickLimit(300));
    }

    @ParameterizedTest
    @CsvSource({"ENTITY_LEAKS, an entity that it may not see", "GHOST, other entities in its copy"})
    void theSimulatorNoticesIt(Fault fault, String message) {
        assertThatThrownBy(() -> {
                    Simulation<Purse> match = plan(fault, new ArrayList<>()).start();
                    match.join(machine -> machine.options().spectate(Duration.ZERO));
                    match.runToEnd();
                })
                .isInstanceOf(Violation.class)
                .hasMessageContaining(message);
    }

    @Test
    void theSimulatorNoticesAFieldThatGoesToAnotherThanItsOwner() {
        var game = new Purse(Fault.NONE);
        VisibleEntities ofTheOwner = new EntityPublisher(game, 60, 0).visibleTo(List.of(0));

        new InterestOracle(game, 0).check(ofTheOwner);
        assertThatThrownBy(() -> new InterestOracle(game, 1).check(ofTheOwner))
                .hasMessageContaining("Coin.value, which it may not see");
    }

    /** The largest lag that the authority's game was told of, in milliseconds. */
    private static double largestLag(boolean forges) {
        var made = new ArrayList<Purse>();
        Simulation<Purse> match = plan(Fault.NONE, made).start();
        match.runUntilTick(60);
        var forger = new Forger(match.player(1), Direction.UP);
        match.player(1).transport.up.tap(datagram -> {
            byte[] plaintext = forger.open(datagram);
            // Its input changes on every tick, so each packet ends with the lag of the newest.
            plaintext[plaintext.length - 1] |= (byte) (forges ? 0xff : 0);
            return forger.seal(plaintext, 0);
        });
        match.runUntilTick(250);
        return made.stream()
                .flatMap(game -> game.lags.stream().skip(100))
                .mapToDouble(ticks -> ticks * 1000 / 60)
                .max()
                .orElseThrow();
    }

    @Test
    void aForgedLagOfHalfASecondGainsUnderATenth() {
        double honest = largestLag(false);

        assertThat(honest).isBetween(120.0, 190.0);
        assertThat(largestLag(true)).isGreaterThan(honest).isLessThan(honest + 100);
    }
}
