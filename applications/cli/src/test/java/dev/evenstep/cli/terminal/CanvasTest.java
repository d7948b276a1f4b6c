package dev.evenstep.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Mode;
import dev.evenstep.Stats;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CanvasTest {
    private static String row(Canvas canvas) {
        return AttributedString.stripAnsi(canvas.lines().get(0));
    }

    @Test
    void controlCharactersNeverReachTheTerminal() {
        var canvas = new Canvas(10, 2);
        canvas.text(0, 0, "a\u001b[2J\r\n\u009b\u0007\u0301b", Palette.PLAIN);

        assertThat(row(canvas)).isEqualTo("a[2J\u0301b     ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"नमस्ते", "Zoe\u0308", "สวัสดี"})
    void combiningMarksStayWithTheirLetters(String word) {
        var canvas = new Canvas(12, 2);
        canvas.text(1, 0, word, Palette.PLAIN);

        assertThat(row(canvas).strip()).isEqualTo(word);
        assertThat(Canvas.widthOf(row(canvas))).isEqualTo(12);
    }

    @Test
    void wideCharactersKeepEveryRowItsWidth() {
        var canvas = new Canvas(7, 2);
        canvas.text(0, 0, "山田太郎", Palette.PLAIN);
        canvas.text(1, 0, "山", Palette.PLAIN);
        canvas.text(4, 0, "x", Palette.PLAIN);

        assertThat(row(canvas)).isEqualTo(" 山 x  ");
        assertThat(Canvas.widthOf(row(canvas))).isEqualTo(7);
    }

    @Test
    void wrappingBreaksAtSpacesAndElseAnywhere() {
        assertThat(Canvas.wrap("one two abcdefghij 山田太郎", 7)).containsExactly("one two", "abcdefg", "hij", "山田太", "郎");
    }

    @ParameterizedTest
    @CsvSource({"0, 36", "1, 33", "3, 33", "4, 31"})
    void rollbackDepthIsCyanYellowOrRed(int depth, int colour) {
        var canvas = new Canvas(60, 2);
        StatusLine.draw(canvas, 0, 0, new Stats(Stats.Path.UDP, 81.4, 0, 2, 0, 0, 0, depth, 0, 0, Stats.Traffic.NONE));

        assertThat(canvas.lines().get(0)).contains("ping 81 ms  delay 2  \u001b[0;" + colour + "mrollback " + depth);
    }

    @ParameterizedTest
    @CsvSource({"UDP, ROLLBACK, UDP", "DIRECT, ROLLBACK, direct", "TCP, AUTHORITATIVE, TCP"})
    void theStatusLineNamesThePath(Stats.Path path, Mode mode, String word) {
        var canvas = new Canvas(60, 2);
        StatusLine.draw(canvas, 0, 0, new Stats(path, 81.4, 0, 2, 0, 0, 0, 0, 0, 0, Stats.Traffic.NONE), mode);

        assertThat(row(canvas)).startsWith(word + " ping 81 ms  delay 2");
    }

    @Test
    void homeAndEndAreKnownInEveryDialect() {
        assertThat(new Keyboard().read("\u001b[H\u001bOH\u001b[1~\u001b[7~"))
                .extracting(Key::name)
                .containsOnly("home");
        assertThat(new Keyboard().read("\u001b[F\u001bOF\u001b[4~\u001b[8~"))
                .extracting(Key::name)
                .containsOnly("end");
    }

    @Test
    void keysAreReadWithAndWithoutReleases() {
        assertThat(new Keyboard().read("\u001b[D\u001bOAZ \r\u0003\u001bq"))
                .extracting(Key::name)
                .containsExactly("left", "up", "z", " ", "enter", "ctrl+c", "escape", "q");
        assertThat(new Keyboard()
                        .read("\u001b[?31u\u001b[1;1:1D\u001b[1;1:2D\u001b[1;1:3D\u001b[97;2;65u\u001b[1089::99;5u"))
                .containsExactly(
                        new Key("left", "", Key.Motion.PRESS),
                        new Key("left", "", Key.Motion.REPEAT),
                        new Key("left", "", Key.Motion.RELEASE),
                        new Key("a", "A", Key.Motion.PRESS),
                        new Key("ctrl+c", "", Key.Motion.PRESS));
    }
}
