package dev.evenstep.games.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import dev.evenstep.Controls;
import dev.evenstep.Effect;
import dev.evenstep.Setup;
import dev.evenstep.Viewable;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import dev.evenstep.games.Snapshot;
import dev.evenstep.state.PartCodec;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartsTest {
    private final PartCodec codec = new PartCodec();

    private static Blocks blank(Field field) {
        return Blocks.TYPE.create(Setup.of(field.setup.rules(), 0));
    }

    private Blocks send(Field field, int seat, Blocks copy) {
        IntStream.range(0, field.game.parts())
                .filter(part -> field.game.priority(part, seat) != Viewable.HIDDEN)
                .forEach(part -> codec.load(copy, part, codec.save(field.game, part, null)));
        return copy;
    }

    private Blocks copy(Field field, int seat) {
        return send(field, seat, blank(field));
    }

    private List<Bytes> parts(Blocks game) {
        return IntStream.range(0, game.parts())
                .mapToObj(part -> Bytes.of(codec.save(game, part, null)))
                .toList();
    }

    private static Row predict(Blocks copy, byte... codes) {
        byte[][] cells = new byte[copy.seats()][0];
        cells[0] = codes;
        var row = new Row(copy.ticks(), cells);
        copy.predict(row, List.of(0));
        return row;
    }

    private static void drop(Blocks copy) {
        predict(copy, (byte) 4);
    }

    @Test
    void aCopyShowsNoPiecesUntilItIsToldThem() {
        Blocks copy = blank(new Field(Field.setup("dig", 2, 7)));
        drop(copy);

        assertThat(copy.board(0).hasPiece()).isFalse();
        assertThat(copy.board(0).next(0)).isNull();
        assertThat(copy.board(0).stack.height()).isZero();
        assertThat(copy.board(0).reachedGoal()).isFalse();
    }

    @Test
    void aTrueGameWithSeedZeroIsDealtOnItsFirstTick() {
        Field field = Field.royale(2, 0);
        field.step();

        assertThat(field.game.board(0).hasPiece()).isTrue();
    }

    @Test
    void eachBoardOfARoyaleHasItsOwnPieces() {
        Blocks game = Field.royale(10, 7).game;

        assertThat(IntStream.range(0, 10)
                        .mapToObj(seat -> IntStream.range(0, 7)
                                .mapToObj(game.board(seat).bag::peek)
                                .toList()))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"royale", "garbage"})
    void noPartDependsOnASeedOrAPieceBeyondThePreviews(String rule) {
        var one = new Field(Field.setup(rule, 2, 7));
        var other = new Field(one.setup);
        // The only longs that stand alone in the state are the seeds and the score, which is 0.
        Snapshot.visit(other.game, value -> value instanceof Long seed ? (Object) (3 * seed) : value);
        int pieces = 0;
        while (one.game.board(0).next(Board.PREVIEWS - 1) == other.game.board(0).next(Board.PREVIEWS - 1)) {
            assertThat(parts(other.game)).isEqualTo(parts(one.game));
            for (Field field : List.of(one, other)) {
                field.game.board(1).garbage().receive(1);
                field.game.board(0).stack.copyFrom(new Stack());
                Action.HARD_DROP.write(field.input(0));
                field.step();
            }
            pieces++;
        }

        assertThat(pieces).as("two sets were shuffled before the change").isGreaterThanOrEqualTo(9);
        assertThat(parts(other.game)).isNotEqualTo(parts(one.game));
    }

    @ParameterizedTest
    @ValueSource(strings = {"royale", "garbage", "switch", "race", "dig"})
    void aBotPlaysOnACopyWhosePredictionsComeTrue(String rule) {
        var field = new Field(Field.setup(rule, 2, 3));
        Blocks copy = blank(field);
        Controls<Blocks> bot = Blocks.TYPE.bot();
        int wrong = 0;
        while (field.game.ticks() < 2000 && !field.game.isOver()) {
            Cell input = field.input(0);
            bot.read(send(field, 0, copy), input);
            Row predicted = predict(copy, input.bytes());
            Row real = field.play();

            assertThat(real.effects).containsAll(predicted.effects);
            boolean alike = copy.board(0).stack.matches(field.game.board(0).stack)
                    && copy.board(0).falling().pose()
                            == field.game.board(0).falling().pose();
            boolean unknowable =
                    real.effects.stream().anyMatch(e -> e.kind() == Blocks.LANDED || e.kind() == Blocks.SWITCH);
            wrong += alike || unknowable ? 0 : 1;
        }

        assertThat(wrong).isZero();
        assertThat(copy.board(0).lines()).isGreaterThan(3);
    }

    @Test
    void predictionChangesOnlyPredictedPartsAndTheyUndoIt() {
        Field field = Field.royale(3, 7);
        field.attack(1, 0);
        field.idle(30);
        Blocks copy = copy(field, 0);
        Snapshot before = Snapshot.of(copy);
        predict(copy, new byte[] {7, 1, 4, 19, (byte) 130, 4, 4, 4, 4, 4});
        assertThat(copy.royale().sights(0).target()).isEqualTo(2);

        IntStream.range(0, copy.parts())
                .filter(part -> field.game.priority(part, 0) == Viewable.PREDICTED)
                .forEach(part -> codec.load(copy, part, codec.save(field.game, part, null)));
        assertThat(Snapshot.of(copy)).isEqualTo(before);
    }

    @Test
    void aPredictionThatRunsOutOfPreviewsWaits() {
        Blocks copy = copy(Field.royale(2, 7), 0);
        IntStream.range(0, Board.PREVIEWS).forEach(piece -> drop(copy));
        assertThat(copy.board(0).hasPiece()).isTrue();
        assertThat(copy.board(0).next(0)).isNull();

        drop(copy);
        assertThat(copy.board(0).hasPiece()).isFalse();
        assertThat(predict(copy, (byte) 4).effects).isEmpty();
    }

    @Test
    void predictedGarbageHasNoHoleAndNothingLocksOnIt() {
        Field field = Field.royale(2, 7);
        field.attack(1);
        field.idle(30);
        Blocks copy = copy(field, 0);
        predict(copy, new byte[] {1, 1, 1, 1, 4});
        assertThat(IntStream.range(0, 4).map(copy.board(0).stack::row)).containsOnly(Stack.FULL_ROW);

        assertThat(predict(copy, new byte[] {2, 2, 2, 2, 4}).effects).isEmpty();
        assertThat(copy.board(0).hasPiece()).isFalse();
    }

    @Test
    void aPredictionWaitsAtASwitch() {
        var field = new Field(Field.setup("switch", 2, 7));
        field.idle(Rule.SWITCH_TICKS - 1);
        Blocks copy = copy(field, 0);
        predict(copy);

        assertThat(copy.board(0).hasPiece()).isFalse();
    }

    @Test
    void aDuelsRivalIsSeenInFullButForItsPreviews() {
        var field = new Field(Field.setup("garbage", 2, 7));
        IntStream.range(0, 300).forEach(tick -> field.play());
        Board rival = copy(field, 0).board(1);

        assertThat(rival.stack.height()).isPositive();
        assertThat(rival.stack.matches(field.game.board(1).stack)).isTrue();
        assertThat(rival.falling().footprint())
                .isEqualTo(field.game.board(1).falling().footprint());
        assertThat(rival.next(0)).isNull();
    }

    @Test
    void aMemberWithBothSeatsKeepsItsPreviews() {
        var field = new Field(Field.setup("garbage", 2, 7));
        Blocks copy = send(field, 1, copy(field, 0));

        assertThat(copy.board(0).next(0)).isNotNull();
    }

    @Test
    void everyoneSeesEachOutlineAndOnlyThoseWhoWatchSeeTheLeaders() {
        Field field = Field.royale(5, 7);
        IntStream.range(0, 600).forEach(tick -> field.play());
        field.doom(4);
        field.step();
        Blocks playing = copy(field, 3);

        for (int cell = 0; cell < Board.COLUMNS * Board.VISIBLE_ROWS; cell++) {
            int x = cell % Board.COLUMNS;
            int y = cell / Board.COLUMNS;
            assertThat(playing.royale().contender(2).isFilled(x, y))
                    .isEqualTo(field.game.board(2).tile(x, y) != Tile.EMPTY);
        }
        assertThat(playing.royale().contender(4).place()).isEqualTo(5);
        assertThat(playing.royale().remaining()).isEqualTo(4);
        assertThat(playing.featured()).containsExactly(3);
        for (int seat : new int[] {4, Viewable.SPECTATOR}) {
            Blocks watching = copy(field, seat);
            assertThat(watching.featured())
                    .hasSize(2)
                    .allMatch(leader -> watching.board(leader).hasPiece());
        }
    }

    @Test
    void theTargetAndAttackersComeBeforeOtherRivals() {
        Field field = Field.royale(4, 7);
        List.of(0, 3).forEach(seat -> Aim.pick(1, field.input(seat)));
        Aim.pick(3, field.input(1));
        Aim.pick(0, field.input(2));
        field.step();
        IntUnaryOperator need = rival -> field.game.priority(field.game.parts() - 4 + rival, 0);

        assertThat(need.applyAsInt(1)).isEqualTo(need.applyAsInt(2)).isGreaterThan(need.applyAsInt(3));
        assertThat(need.applyAsInt(3)).isGreaterThan(Viewable.HIDDEN);
    }

    @Test
    void aPlayerHearsItsOwnBoardAttacksOnItKnockoutsAndTheResult() {
        Field field = Field.royale(3, 7);
        field.attack(1, 0);
        field.attack(2, 1);
        Action.HARD_DROP.write(field.input(0));
        field.step();
        field.doom(1, 2);
        field.step();

        assertThat(field.effects.stream().filter(e -> field.game.hears(e, 0)).map(Effect::kind))
                .containsExactly(Blocks.LOCK, Blocks.HIT, Blocks.KNOCKOUT, Blocks.KNOCKOUT, Blocks.RESULT);
    }
}
