package dev.evenstep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Controls;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.games.football.Football;
import dev.evenstep.games.football.Team;
import java.awt.geom.Point2D;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Football over a network. The surveys print the figures that the manual quotes. */
class FootballTest {
    private static final int GUEST = 1;

    /** Where the guest's player and the ball are drawn in open play. */
    private record Frame(Point2D player, Point2D ball, boolean dribbling) {}

    /** A bot that notes what it sees before each tick. */
    private static Controls<Football> noting(Map<Integer, Frame> frames) {
        Controls<Football> bot = Football.TYPE.bot();
        return (game, input) -> {
            if (game.phase() == Football.Phase.PLAYING) {
                var player = new Point2D.Double(
                        game.player(GUEST).x(), game.player(GUEST).y());
                var ball = new Point2D.Double(game.ball().x(), game.ball().y());
                frames.put(
                        input.tick() - input.delay(),
                        new Frame(player, ball, game.ball().carrier() == GUEST));
            }
            bot.read(game, input);
        };
    }

    /** What a guest sees of a match, beside the true game. */
    private record Trial(Map<Integer, Frame> seen, Map<Integer, Frame> confirmedHistory) {
        static Trial run(Conditions link, int ticks) {
            var trial = new Trial(new HashMap<>(), new HashMap<>());
            GameType<Football> type = GameType.builder("football", Football.TYPE::create)
                    .seats(2, 8)
                    .modes(Mode.AUTHORITATIVE)
                    .input(Football.TYPE.info().input())
                    .bot((setup, seat) -> seat > GUEST ? noting(trial.confirmedHistory) : Football.TYPE.bot())
                    .build();
            Simulation.of(type)
                    .rules(rules -> rules.withSeats(4).withBots(2).withTickLimit(ticks))
                    .link(link)
                    .player(GUEST, machine -> machine.controls(noting(trial.seen)))
                    .start()
                    .runToEnd();
            return trial;
        }

        private IntStream ticks() {
            return seen.keySet().stream()
                    .mapToInt(tick -> tick)
                    .filter(tick -> confirmedHistory.containsKey(tick) && seen.containsKey(tick - 1));
        }

        DoubleStream errors() {
            return ticks().mapToDouble(tick -> at(seen, tick).player.distance(at(confirmedHistory, tick).player));
        }

        DoubleStream playerSteps() {
            return ticks().mapToDouble(tick -> at(seen, tick).player.distance(at(seen, tick - 1).player));
        }

        DoubleStream ballSteps() {
            return ticks().mapToDouble(tick -> at(seen, tick).ball.distance(at(seen, tick - 1).ball));
        }

        DoubleStream dribbles() {
            return seen.values().stream()
                    .filter(Frame::dribbling)
                    .mapToDouble(frame -> frame.ball.distance(frame.player));
        }

        private static Frame at(Map<Integer, Frame> frames, int tick) {
            return Objects.requireNonNull(frames.get(tick));
        }
    }

    private static double percentile(DoubleStream values, int percent) {
        double[] sorted = values.sorted().toArray();
        return sorted[(sorted.length - 1) * percent / 100];
    }

    @Test
    void aGuestSeesItsPlayerWhereItIsWithTheBallAtItsFeet() {
        var trial = Trial.run(Profile.rtt(100), 1500);

        assertThat(percentile(trial.errors(), 50)).isLessThan(0.01);
        assertThat(percentile(trial.playerSteps(), 100)).isLessThan(0.35);
        assertThat(percentile(trial.ballSteps(), 100))
                .as("less than a player's width")
                .isLessThan(1.2);
        assertThat(percentile(trial.dribbles(), 50)).isBetween(0.8, 1.2);
    }

    @Tag("system")
    @Tag("clockless")
    @ParameterizedTest
    @ValueSource(strings = {"100", "wifi", "far"})
    void surveyPrediction(String link) {
        var trial = Trial.run(link.equals("100") ? Profile.rtt(100) : Profile.named(link), Football.MATCH_TICKS);

        System.out.printf(
                "%s, metres at 50/90/99/100%%: error %s; player's step %s; ball's step %s; dribble %s%n",
                link,
                spread(trial.errors()),
                spread(trial.playerSteps()),
                spread(trial.ballSteps()),
                spread(trial.dribbles()));
        assertThat(percentile(trial.errors(), 90)).isLessThan(0.6);
    }

    private static String spread(DoubleStream values) {
        double[] all = values.toArray();
        return IntStream.of(50, 90, 99, 100)
                .mapToObj(percent -> String.format(Locale.ROOT, "%.3f", percentile(Arrays.stream(all), percent)))
                .toList()
                .toString();
    }

    @Tag("system")
    @Tag("clockless")
    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8})
    void surveyGuestBots(int seats) {
        int[] goals = IntStream.rangeClosed(1, 2)
                .map(seed -> {
                    var match = Simulation.of(Football.TYPE)
                            .players(seats)
                            .onServer()
                            .link(Profile.WIFI)
                            .seed(seed)
                            .start();
                    match.runToEnd();
                    Football game = match.player(0).game();
                    return game.score(Team.RED) + game.score(Team.BLUE);
                })
                .toArray();

        System.out.println(seats + " guests on wifi: goals " + Arrays.toString(goals));
        assertThat(Arrays.stream(goals).min().orElseThrow()).isGreaterThan(2);
    }
}
