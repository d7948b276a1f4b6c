package dev.evenstep.htttp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Netplay;
import dev.evenstep.Text;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Piece;
import dev.evenstep.games.blocks.Rule;
import dev.evenstep.games.blocks.Sights;
import dev.evenstep.games.blocks.Tile;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a match as one seat may see it. In a mode without views the guest holds the whole game, so this is what keeps
 * secrets: it reads no seed, and of a rival, whose pieces may be this seat's next, only which cells are filled.
 */
final class MatchJson {
    private static final int NO_SEAT = -1;

    private final Netplay<Blocks> net;
    private final Blocks game;
    private final boolean royale;
    private final int own;

    MatchJson(Netplay<Blocks> net) {
        this.net = net;
        game = net.game();
        royale = game.rule() == Rule.ROYALE;
        own = net.seats().isEmpty() ? NO_SEAT : net.seats().get(0);
    }

    void addTo(ObjectNode state) {
        state.put("seat", orNull(own));
        if (own != NO_SEAT) {
            describe(game.board(own), state.putObject("board"));
        }
        if (royale) {
            describeStanding(
                    state.putObject("royale").put("remaining", game.royale().remaining()));
        }
        ArrayNode rivals = state.putArray("rivals");
        for (int seat = 0; seat < game.seats(); seat++) {
            if (seat != own
                    && (royale
                            ? game.royale().contender(seat).isPlaying()
                            : game.board(seat).isAlive())) {
                describeRival(seat, rivals.addObject());
            }
        }
    }

    void addResult(ObjectNode ending) {
        ending.put("seat", orNull(own)).put("winner", orNull(game.winner()));
        if (own != NO_SEAT) {
            ending.put("lines", game.board(own).lines())
                    .put("score", game.board(own).score());
        }
        if (own != NO_SEAT && royale) {
            ending.put("place", place(game.royale().contender(own)));
        }
    }

    private static void describe(Board board, ObjectNode json) {
        json.put("alive", board.isAlive());
        addRows(json, Board.ROWS, (x, y) -> board.tile(x, y) != Tile.EMPTY);
        if (board.isAlive() && board.hasPiece()) {
            ArrayNode cells = json.putObject("piece")
                    .put("kind", board.falling().piece().name())
                    .put("drop", board.ghostDistance())
                    .putArray("cells");
            for (int cell = 0; cell < Piece.CELLS; cell++) {
                cells.addArray()
                        .add(board.falling().x(cell))
                        .add(board.falling().y(cell));
            }
        } else {
            json.putNull("piece");
        }
        ArrayNode next = json.putArray("next");
        IntStream.range(0, Board.PREVIEWS)
                .mapToObj(board::next)
                .takeWhile(Objects::nonNull)
                .forEach(piece -> next.add(String.valueOf(piece)));
        Piece held = board.held();
        json.put("hold", held == null ? null : held.name())
                .put("canHold", board.canHold())
                .put("garbage", board.garbage().pending())
                .put("inFlight", board.garbage().inFlight())
                .put("lines", board.lines())
                .put("level", board.level())
                .put("score", board.score())
                .put("combo", board.combo())
                .put("b2b", board.b2b());
    }

    private void describeStanding(ObjectNode json) {
        if (own != NO_SEAT) {
            Contender me = game.royale().contender(own);
            Sights sights = game.royale().sights(own);
            json.put("place", place(me))
                    .put("knockouts", me.knockouts())
                    .put("badges", me.badges())
                    .put("aim", sights.isByHand() ? "hand" : Text.slug(sights.aim()))
                    .put("target", orNull(sights.target()));
            IntStream.range(0, game.seats()).filter(sights::isTargetedBy).forEach(json.putArray("attackers")::add);
        }
    }

    private void describeRival(int seat, ObjectNode json) {
        json.put("seat", seat).put("name", net.setup().players().get(seat).name());
        if (royale) {
            Contender rival = game.royale().contender(seat);
            addRows(
                    json.put("badges", rival.badges()).put("incoming", rival.incoming()),
                    Board.VISIBLE_ROWS,
                    rival::isFilled);
        } else {
            Board board = game.board(seat);
            json.put("lines", board.lines())
                    .put("incoming", board.garbage().pending() + board.garbage().inFlight());
            addRows(json, Board.VISIBLE_ROWS, (x, y) -> board.tile(x, y) != Tile.EMPTY);
        }
    }

    /** From the floor to the top of the stack, each with bit x set if column x is filled. */
    private static void addRows(ObjectNode json, int most, BiPredicate<Integer, Integer> filled) {
        int[] rows = new int[most];
        int height = 0;
        for (int y = 0; y < most; y++) {
            for (int x = 0; x < Board.COLUMNS; x++) {
                rows[y] |= filled.test(x, y) ? 1 << x : 0;
            }
            height = rows[y] == 0 ? height : y + 1;
        }
        Arrays.stream(rows, 0, height).forEach(json.putArray("rows")::add);
    }

    private static @Nullable Integer place(Contender contender) {
        return contender.isPlaying() ? null : contender.place();
    }

    private static @Nullable Integer orNull(int seat) {
        return seat < 0 ? null : seat;
    }
}
