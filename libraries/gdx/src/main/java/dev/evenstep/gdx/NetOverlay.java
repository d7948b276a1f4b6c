package dev.evenstep.gdx;

import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.ui.Theme.Size;
import dev.evenstep.gdx.ui.Theme.Tone;
import dev.evenstep.gdx.ui.Widgets;
import dev.evenstep.session.Phrase;
import dev.evenstep.session.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A strip of a member's {@link Stats}, with a graph of how deep its recent rollbacks were. It can go on any stage. */
public final class NetOverlay {
    /** The height that the strip is made for. */
    public static final float HEIGHT = 52;

    private static final int SAMPLES = 60;
    private static final float SAMPLE_SECONDS = 0.25f;
    private static final float BAR_WIDTH = 4;

    /** A figure that a click turns on or off. */
    private record Switch(Phrase title, Supplier<String> value, BooleanSupplier isOn, Runnable toggle) {}

    private final Widgets ui;
    private final Netplay<?> net;
    private final List<Switch> switches = new ArrayList<>();
    private final int[] depths = new int[SAMPLES];
    private float sinceSample;

    public NetOverlay(Widgets ui, Netplay<?> net) {
        this.ui = ui;
        this.net = net;
    }

    /** For a guest whose network the switch has been applied to. */
    public void addBadLinkSwitch(BadLinkSwitch badLink) {
        switches.add(new Switch(
                Phrase.BAD_LINK,
                () -> (badLink.isOn() ? Phrase.BAD_LINK_AMOUNT : Phrase.OFF).text(),
                badLink::isOn,
                () -> badLink.set(!badLink.isOn())));
    }

    public void addInspectorSwitch(StateInspector inspector) {
        switches.add(new Switch(
                Phrase.INSPECTOR,
                () -> (inspector.isShown() ? Phrase.INSPECTOR_SHOWN : Phrase.INSPECTOR_HIDDEN).text(),
                inspector::isShown,
                inspector::toggle));
    }

    /** Call it in each frame, also while the strip is hidden, so that the graph has its history. */
    public void update(float seconds) {
        sinceSample += seconds;
        if (sinceSample >= SAMPLE_SECONDS) {
            sinceSample -= SAMPLE_SECONDS;
            System.arraycopy(depths, 1, depths, 0, SAMPLES - 1);
            depths[SAMPLES - 1] = depth();
        }
    }

    /** The strip, for the mode of the current match. */
    public Table build() {
        Table strip = ui.box(Tone.PANEL, 0).pad(0, 16, 0, 16).left();
        Rules rules = net.setup().rules();
        strip.add(figure(
                        Phrase.PING.text(),
                        () -> Phrase.MILLISECONDS.text(Math.round(net.stats().rttMillis())),
                        () -> grade(net.stats().rttMillis(), 80, 160)))
                .width(100);
        strip.add(figure(
                        Phrase.PATH.text(),
                        () -> Wording.path(net.stats().path()),
                        () -> net.stats().path() == Stats.Path.TCP ? Tone.WARNING : Tone.TEXT))
                .width(90);
        strip.add(figure(Phrase.DELAY.text(), this::delay, () -> Tone.TEXT)).width(100);
        strip.add(figure(
                        Phrase.LOSS.text(),
                        () -> Math.round(net.stats().loss() * 100) + "%",
                        () -> grade(net.stats().loss(), 0.02, 0.1)))
                .width(80);
        strip.add(figure(Phrase.MODE.text(), () -> Wording.mode(rules.mode()), () -> Tone.TEXT))
                .width(140);
        if (rules.mode().hasViews()) {
            strip.add(figure(Phrase.SIMULATED_BY.text(), this::authority, () -> Tone.TEXT))
                    .width(350);
        } else {
            strip.add(figure(Phrase.ROLLBACK_DEPTH.text(), () -> Integer.toString(depth()), () -> gradeDepth(depth())))
                    .width(84);
            strip.add(ui.picture((canvas, area) -> drawGraph(canvas, area, Math.max(1, rules.window()))))
                    .size(SAMPLES * BAR_WIDTH + 7, HEIGHT - 12)
                    .padRight(24);
        }
        switches.forEach(one -> strip.add(clickable(one)).width(190));
        return strip;
    }

    /** After a match, the figures stay as they last were. */
    private int depth() {
        return net.phase().isInMatch() ? net.stats().recentRollback() : 0;
    }

    private String delay() {
        int ticks = net.stats().delay();
        return (ticks == 1 ? Phrase.ONE_TICK : Phrase.MANY_TICKS).text(ticks);
    }

    private String authority() {
        return net.authority().map(Lobby.Member::name).orElse(Phrase.THE_ROOM.text());
    }

    private Table figure(String title, Supplier<String> value, Supplier<Tone> tone) {
        var figure = new Table();
        figure.defaults().growX().minWidth(0).height(22);
        figure.add(ui.line(() -> title, Size.SMALL, Tone.DIM)).row();
        figure.add(ui.tinted(ui.line(value, Size.BODY, Tone.TEXT), tone));
        return figure;
    }

    /** It is no {@link Control}, since the arrows and Enter belong to the game. */
    private Table clickable(Switch one) {
        Table figure =
                figure(one.title().text(), one.value(), () -> one.isOn().getAsBoolean() ? Tone.WARNING : Tone.TEXT);
        return Widgets.onClick(figure, one.toggle());
    }

    private void drawGraph(Canvas canvas, Rectangle area, int window) {
        canvas.box(area.x, area.y, area.width, area.height, 5, ui.colour(Tone.WELL));
        for (int i = 0; i < SAMPLES; i++) {
            float height = 2 + (area.height - 10) * Math.min(1, (float) depths[i] / window);
            canvas.rect(
                    area.x + 4 + i * BAR_WIDTH, area.y + 4, BAR_WIDTH - 1, height, ui.colour(gradeDepth(depths[i])));
        }
    }

    private static Tone gradeDepth(int depth) {
        return grade(depth, 4, 7);
    }

    private static Tone grade(double value, double fair, double bad) {
        return value < fair ? Tone.GOOD : value < bad ? Tone.WARNING : Tone.BAD;
    }
}
