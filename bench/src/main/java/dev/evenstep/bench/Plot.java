package dev.evenstep.bench;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A bar or line plot as SVG. Its axes start at zero, and it has its own background, so it suits a page of any colour. */
final class Plot {
    private static final int WIDTH = 720;
    private static final int HEIGHT = 340;
    private static final int LEFT = 64;
    private static final int RIGHT = WIDTH - 32;
    private static final int TOP = 76;
    private static final int BOTTOM = HEIGHT - 48;
    // Okabe and Ito's, which the colour-blind can tell apart.
    private static final List<String> COLOURS = List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00");

    private record Series(String name, String colour, List<Double> values) {}

    /** A scale from zero to a round number. */
    private record Axis(double step, int steps) {
        static Axis upTo(double most) {
            double end = most > 0 ? most : 1;
            double power = Math.pow(10, Math.floor(Math.log10(end / 5)));
            double step = power * (end <= 6 * power ? 1 : end <= 12 * power ? 2 : end <= 30 * power ? 5 : 10);
            return new Axis(step, (int) Math.ceil(end / step));
        }

        double share(double value) {
            return value / (step * steps);
        }

        String label(int mark) {
            return Table.number(
                    mark * step,
                    Math.max(
                            0,
                            new BigDecimal(Float.toString((float) step))
                                    .stripTrailingZeros()
                                    .scale()));
        }
    }

    private final String title;
    private final String caption;
    private final List<String> groups;
    private final double[] xs;
    private final List<Series> series = new ArrayList<>();

    private Plot(String title, String caption, List<String> groups, double[] xs) {
        this.title = title;
        this.caption = caption;
        this.groups = groups;
        this.xs = xs;
    }

    /** Groups of bars, with a bar in each for every series. The title names what the height is, and its unit. */
    static Plot bars(String title, String caption, List<String> groups) {
        return new Plot(title, caption, groups, new double[0]);
    }

    /** A line for every series, with a point at each of {@code xs}, which the caption names. */
    static Plot lines(String title, String caption, double... xs) {
        return new Plot(title, caption, List.of(), xs);
    }

    /** Adds one of at most five series, with a value for each group or point. */
    Plot series(String name, double... values) {
        series.add(new Series(
                name, COLOURS.get(series.size()), Arrays.stream(values).boxed().toList()));
        return this;
    }

    String title() {
        return title;
    }

    String svg() {
        var svg = new StringBuilder(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
                        + " font-family='sans-serif' fill='#1f2328'>\n"
                        + "<rect width='%1$d' height='%2$d' rx='8' fill='#fff'/>",
                WIDTH, HEIGHT));
        svg.append(text(16, 26, 15, "start", title));
        svg.append(text((LEFT + RIGHT) / 2.0, HEIGHT - 10, 12, "middle", caption));
        legend(svg);
        Axis up = Axis.upTo(series.stream().flatMap(one -> one.values.stream()).reduce(0.0, Math::max));
        for (int mark = 0; mark <= up.steps; mark++) {
            double y = y(up, mark * up.step);
            svg.append(format("<path d='M%d %.1fH%d' stroke='#d0d7de'/>", LEFT, y, RIGHT));
            svg.append(text(LEFT - 8, y + 4, 12, "end", up.label(mark)));
        }
        if (groups.isEmpty()) {
            drawLines(svg, up);
        } else {
            drawBars(svg, up);
        }
        return svg.append("</svg>\n").toString();
    }

    private void legend(StringBuilder svg) {
        double x = 16;
        for (Series one : series) {
            svg.append(box(x, 40, 12, 12, one.colour)).append(text(x + 17, 50, 12, "start", one.name));
            x += 36 + 6.6 * one.name.length();
        }
    }

    private void drawBars(StringBuilder svg, Axis up) {
        double room = (double) (RIGHT - LEFT) / groups.size();
        double width = 0.84 * room / series.size();
        for (int group = 0; group < groups.size(); group++) {
            svg.append(text(LEFT + (group + 0.5) * room, BOTTOM + 18, 12, "middle", groups.get(group)));
            double x = LEFT + (group + 0.08) * room;
            for (Series one : series) {
                double value = one.values.get(group);
                double y = y(up, value);
                svg.append(box(x + 1, y, width - 2, BOTTOM - y, one.colour));
                String label = Table.number(value, up.step >= 10 ? 0 : up.step >= 1 ? 1 : 3);
                svg.append(text(x + width / 2, y - 4, 10, "middle", label));
                x += width;
            }
        }
    }

    private void drawLines(StringBuilder svg, Axis up) {
        Axis along = Axis.upTo(Arrays.stream(xs).max().orElseThrow());
        for (int mark = 0; mark <= along.steps; mark++) {
            svg.append(text(x(along, mark * along.step), BOTTOM + 18, 12, "middle", along.label(mark)));
        }
        for (Series one : series) {
            var points = new StringBuilder();
            for (int i = 0; i < xs.length; i++) {
                double x = x(along, xs[i]);
                double y = y(up, one.values.get(i));
                points.append(String.format(Locale.ROOT, " %.1f,%.1f", x, y));
                svg.append(format("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>", x, y, one.colour));
            }
            svg.append(format("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>", points, one.colour));
        }
    }

    private static double x(Axis along, double value) {
        return LEFT + along.share(value) * (RIGHT - LEFT);
    }

    private static double y(Axis up, double value) {
        return BOTTOM - up.share(value) * (BOTTOM - TOP);
    }

    private static String box(double x, double y, double width, double height, String colour) {
        return format("<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>", x, y, width, height, colour);
    }

    private static String text(double x, double y, int size, String anchor, String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
        return format("<text x='%.1f' y='%.1f' font-size='%d' text-anchor='%s'>%s</text>", x, y, size, anchor, escaped);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String element, Object... values) {
        return String.format(Locale.ROOT, element, values) + "\n";
    }
}
