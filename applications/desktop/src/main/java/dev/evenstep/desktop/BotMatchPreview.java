package dev.evenstep.desktop;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import dev.evenstep.Controls;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.Variant;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.net.Evenstep;
import dev.evenstep.presentation.games.Presentation;
import dev.evenstep.session.MatchPlayers;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A silent match between bots, to show what a game is. It is also the least that it takes to put the engine in a window. */
final class BotMatchPreview<G extends Game> {
    private static final int SEATS = 4;

    private final Presentation<G> presentation;
    private final Netplay<G> net;
    private MatchPlayers matchPlayers = new MatchPlayers(List.of(), List.of());

    /** The game must have a bot. */
    BotMatchPreview(BundledFrontEnds frontEnds, GameType<G> type, String variant) {
        presentation = frontEnds.adapter(type, 1).presentation();
        Variant rule = type.info().variant(variant);
        int seats = MathUtils.clamp(SEATS, rule.minSeats(), rule.maxSeats());
        List<String> names =
                IntStream.rangeClosed(1, seats).mapToObj(bot -> "Bot " + bot).toList();
        Rules rules = type.rules(variant).withSeats(seats).withCountdown(Duration.ZERO);
        net = Evenstep.local(
                type,
                // A seat's view would hide the others, so there the room's bots play and this member watches.
                rules.mode().hasViews() ? rules.withBots(seats) : rules,
                Controls.perSeat(Stream.generate(type::bot).limit(seats).toList()),
                new Options().seats(names));
    }

    void update() {
        net.update();
        if (net.phase() == Netplay.Phase.PLAYING) {
            matchPlayers = MatchPlayers.of(net.setup());
        } else if (net.phase() == Netplay.Phase.LOBBY
                && net.ending().filter(ending -> ending.reason().isNormal()).isPresent()) {
            presentation.reset();
            net.rematch();
        }
    }

    void draw(GdxCanvas canvas, Rectangle area) {
        canvas.box(area.x, area.y, area.width, area.height, 16, Palette.BACKGROUND);
        canvas.outline(area.x, area.y, area.width, area.height, 16, 2, Palette.RAISED);
        if (!matchPlayers.names().isEmpty()) {
            var inside = new Rectangle(area.x + 12, area.y + 12, area.width - 24, area.height - 24);
            canvas.miniature(
                    inside, whole -> presentation.draw(canvas, whole, net, matchPlayers, Gdx.graphics.getDeltaTime()));
        }
    }

    void close() {
        net.close();
    }
}
