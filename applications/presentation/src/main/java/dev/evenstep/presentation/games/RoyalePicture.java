package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.games.blocks.Hit;
import dev.evenstep.games.blocks.Knockout;
import dev.evenstep.games.blocks.Royale;
import dev.evenstep.games.blocks.Sights;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.presentation.games.RecentCues.Cue;
import dev.evenstep.presentation.input.Pointer;
import dev.evenstep.presentation.text.RivalBoardLayout;
import dev.evenstep.presentation.text.RoyaleWording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws the royale: one's own board in the middle or, once that is out, the leaders', and all rivals around it. */
final class RoyalePicture {
    private static final float MARGIN = 8;
    private static final float MIN_NEWS_WIDTH = 80;
    private static final float MIN_TEXT_SIZE = 10;
    private static final float HEAD = 30;

    /** On a phone the rivals give way, so that one's own board can be played. */
    private static final float MIN_MIDDLE_WIDTH = 280;

    private final BlocksFrame frame;
    private final Canvas canvas;
    private final Royale royale;
    private final RoyaleWording words;
    private final Rectangle area;
    private final Rectangle middle;
    private final Map<Integer, Thumbnail> rivals = new LinkedHashMap<>();

    RoyalePicture(BlocksFrame frame, Rectangle whole, RivalBoardLayout rivalLayout) {
        this.frame = frame;
        canvas = frame.canvas();
        royale = frame.game().royale();
        words = new RoyaleWording(frame.game(), frame.matchPlayers());
        area = new Rectangle(whole.x + MARGIN, whole.y + MARGIN, whole.width - 2 * MARGIN, whole.height - 2 * MARGIN);
        float gap = Math.max(
                area.width * (frame.matchPlayers().own().size() > 1 ? 0.58f : 0.39f),
                Math.min(MIN_MIDDLE_WIDTH, 0.75f * area.width));
        middle = new Rectangle(area.x + (area.width - gap) / 2, area.y, gap, area.height - HEAD);
        List<Integer> seats =
                rivalLayout.arrange(frame.game(), frame.viewer(), frame.game().seats());
        List<Rectangle> fields = RivalBoardSlots.layOut(area, gap, seats.size(), canvas.pixel());
        for (int slot = 0; slot < seats.size(); slot++) {
            rivals.put(seats.get(slot), new Thumbnail(frame, seats.get(slot), fields.get(slot)));
        }
    }

    /** Returns the boards that it drew large. A click goes to the first person's keys. */
    List<PlayfieldPicture> draw(List<BlocksKeys> keys, Pointer pointer) {
        Optional<Vector2> click = pointer.takeClick();
        List<Integer> featured = frame.game().featured();
        List<Integer> inSight = Stream.concat(frame.matchPlayers().own().stream(), featured.stream())
                .distinct()
                .filter(seat -> royale.contender(seat).isPlaying())
                .toList();
        if (royale.remaining() == 2 && inSight.size() == 2) {
            float y = area.y + area.height - HEAD / 2;
            canvas.text("The last two", x(), y, 22, Palette.YELLOW, Align.center);
            canvas.text(canvas.fit(fate(), 15, middle.width), area.x + MARGIN, y, 15, Palette.ACCENT, Align.left);
            return DuelPicture.draw(frame, new Rectangle(area).setHeight(middle.height), inSight);
        }
        Thumbnail.drawAll(rivals.values());
        frame.cues().of(Blocks.KNOCKOUT, 0.8f).forEach(this::drawKnockout);
        boolean playing = frame.matchPlayers().own().stream().anyMatch(this::isOnStage);
        List<PlayfieldPicture> wells = playing ? drawOwn(keys, click) : drawFeatured(featured);
        if (playing) {
            rivalAt(pointer.position()).ifPresent(rival -> rival.outline(Palette.TEXT));
            click.flatMap(this::rivalAt).ifPresent(rival -> keys.get(0).pick(rival.seat()));
        }
        drawHead();
        return wells;
    }

    private float x() {
        return middle.x + middle.width / 2;
    }

    /** A board stays for a moment after it is out, and for good if it wins. */
    private boolean isOnStage(int seat) {
        return royale.contender(seat).place() <= 1
                || frame.cues()
                        .latest(Blocks.KNOCKOUT, seat, RecentCues.LONGEST_SECONDS)
                        .isPresent();
    }

    private Optional<Thumbnail> rivalAt(Vector2 point) {
        return rivals.values().stream()
                .filter(rival -> rival.contender().isPlaying() && rival.field().contains(point))
                .findFirst();
    }

    private List<PlayfieldPicture> drawOwn(List<BlocksKeys> keys, Optional<Vector2> click) {
        List<Integer> own = frame.matchPlayers().own();
        float width = middle.width / own.size();
        float cell = Math.min(width / Sidebars.WIDTH, (middle.height - AimBar.HEIGHT) / PlayfieldPicture.HEIGHT);
        List<PlayfieldPicture> wells = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            wells.add(new PlayfieldPicture(
                    frame,
                    own.get(i),
                    middle.x + (i + 0.5f) * width,
                    middle.y + (middle.height + AimBar.HEIGHT) / 2,
                    cell));
        }
        wells.forEach(this::drawSights);
        for (int i = 0; i < own.size(); i++) {
            PlayfieldPicture well = wells.get(i);
            new Sidebars(frame, well).draw();
            well.draw();
            drawAttacks(well);
            if (royale.contender(well.seat).isPlaying()) {
                var bar = new Rectangle(
                        middle.x + i * width + MARGIN,
                        well.bounds.y - 1.9f * cell - AimBar.HEIGHT,
                        width - 2 * MARGIN,
                        AimBar.HEIGHT);
                AimBar.draw(canvas, bar, royale.sights(well.seat), keys.get(i), click);
            } else if (!frame.game().isOver()) {
                SharedIcons.banner(
                        canvas,
                        words.finish(well.seat),
                        words.culprit(well.seat),
                        well.centre().x,
                        well.centre().y,
                        1.3f * cell,
                        Palette.RED);
            }
        }
        return wells;
    }

    private void drawSights(PlayfieldPicture well) {
        if (!royale.contender(well.seat).isPlaying()) {
            return;
        }
        Sights sights = royale.sights(well.seat);
        for (Thumbnail rival : rivals.values()) {
            if (sights.isTargetedBy(rival.seat())) {
                link(well, rival, 0, Palette.RED);
            }
        }
        Thumbnail target = rivals.get(sights.target());
        if (target != null) {
            link(well, target, well.cell / 2, Palette.YELLOW);
            canvas.ring(target.centre().x, target.centre().y, 14, 2.5f, Palette.YELLOW);
            if (sights.isTargetedBy(target.seat())) {
                target.outline(Palette.RED);
            }
        }
    }

    /** It leaves the well through the gap in the sidebars. */
    private void link(PlayfieldPicture well, Thumbnail rival, float higher, Color colour) {
        Vector2 to = rival.centre();
        float x = well.centre().x + Math.signum(to.x - well.centre().x) * 5.2f * well.cell;
        float y = well.bounds.y + 5.5f * well.cell + higher;
        float bend = to.x < x ? middle.x + MARGIN : middle.x + middle.width - MARGIN;
        canvas.line(x, y, bend, y, 2, Palette.fade(colour, 0.7f));
        canvas.line(bend, y, to.x, to.y, 2, Palette.fade(colour, 0.7f));
        canvas.circle(to.x, to.y, 4, colour);
        rival.outline(colour);
    }

    private void drawAttacks(PlayfieldPicture well) {
        for (Cue<GhostPiece> cue : frame.cues().of(Blocks.HIT, 0.45f)) {
            Hit hit = Hit.unpack(cue.effect().value());
            Thumbnail from = rivals.get(hit.from());
            if (from != null && cue.effect().seat() == well.seat) {
                frame.missile(cue, from.centre(), new Vector2(well.bounds.x, well.bounds.y), hit.rows(), Palette.RED);
            }
        }
        // By now a random aim has moved on, so the attack goes to the target that was on the screen with its landing.
        frame.cues().latest(Blocks.SENT, well.seat, 0.45f).ifPresent(cue -> {
            Thumbnail to = rivals.get(cue.place().target());
            if (to != null) {
                frame.missile(cue, well.centre(), to.centre(), cue.effect().value(), Palette.YELLOW);
            }
        });
    }

    private List<PlayfieldPicture> drawFeatured(List<Integer> featured) {
        float width = middle.width / Math.max(1, featured.size());
        float cell = Math.min(width / 11.8f, (middle.height - 3 * HEAD) / PlayfieldPicture.HEIGHT);
        List<PlayfieldPicture> wells = new ArrayList<>();
        for (int seat : featured) {
            var well = new PlayfieldPicture(
                    frame,
                    seat,
                    middle.x + (wells.size() + 0.5f) * width,
                    middle.y + middle.height / 2 + HEAD / 2,
                    cell);
            well.draw();
            wells.add(well);
            Contender leader = royale.contender(seat);
            String spoils = leader.knockouts() + " KO · +" + leader.bonusPercent() + "% attack";
            canvas.text(
                    spoils,
                    well.centre().x,
                    well.bounds.y - Math.max(34, 2.2f * cell),
                    sizeToFit(spoils, 14, width - MARGIN),
                    Palette.YELLOW,
                    Align.center);
            Optional.ofNullable(rivals.get(seat)).ifPresent(rival -> rival.outline(Palette.TEXT));
        }

        float size = sizeToFit(fate(), 18, middle.width);
        canvas.text(
                canvas.fit(fate(), size, middle.width + 1),
                x(),
                middle.y + HEAD / 2,
                size,
                Palette.ACCENT,
                Align.center);
        return wells;
    }

    /** In whole units, since the window makes a font for each size. */
    private float sizeToFit(String text, float wanted, float width) {
        return (int) Math.max(MIN_TEXT_SIZE, Math.min(wanted, wanted * width / canvas.textWidth(text, wanted)));
    }

    /** How the people at the screen went out, if they have. */
    private String fate() {
        return frame.matchPlayers().own().stream()
                .filter(seat -> !royale.contender(seat).isPlaying())
                .flatMap(seat -> Stream.of(words.finish(seat), words.culprit(seat)))
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    private void drawKnockout(Cue<GhostPiece> cue) {
        Thumbnail rival = rivals.get(cue.effect().seat());
        if (rival != null) {
            Color colour = isOurs(cue) ? Palette.GREEN : Palette.RED;
            Rectangle field = rival.field();
            canvas.rect(field.x, field.y, field.width, field.height, Palette.fade(colour, cue.strength()));
            SharedIcons.sparks(canvas, cue, rival.centre().x, rival.centre().y, 50, 12, colour);
        }
    }

    private boolean isOurs(Cue<GhostPiece> knockout) {
        return frame.matchPlayers()
                .own()
                .contains(Knockout.unpack(knockout.effect().value()).by());
    }

    private void drawHead() {
        float y = area.y + area.height - HEAD / 2;
        float side = middle.width / 2 - 100;
        canvas.text(words.remaining(), x(), y, 22, Palette.TEXT, Align.center);
        if (side < MIN_NEWS_WIDTH) {
            return;
        }
        if (frame.viewer() != Royale.NOBODY && royale.contender(frame.viewer()).isPlaying()) {
            canvas.text(words.threat(frame.viewer()), middle.x + MARGIN, y, 15, Palette.RED, Align.left);
        }
        // One's own knockout is not pushed aside by other people's.
        frame.cues().of(Blocks.KNOCKOUT, RecentCues.LONGEST_SECONDS).stream()
                .filter(cue -> !royale.isFree(cue.effect().seat()))
                .reduce((older, newer) -> isOurs(older) && !isOurs(newer) ? older : newer)
                .ifPresent(cue -> canvas.text(
                        canvas.fit(words.news(cue.effect()), 15, side),
                        middle.x + middle.width - MARGIN,
                        y,
                        15,
                        Palette.fade(isOurs(cue) ? Palette.GREEN : Palette.DIM, cue.opacity()),
                        Align.right));
    }
}
