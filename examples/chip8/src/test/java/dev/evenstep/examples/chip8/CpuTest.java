package dev.evenstep.examples.chip8;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.Bytes;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuTest {
    private static Cpu load(Quirks quirks, String hex) {
        return new Cpu(
                new Rom(Bytes.of(HexFormat.of().parseHex(hex.replace(" ", "")))),
                quirks,
                Bytes.of((byte) 7, (byte) 200),
                1);
    }

    /** Runs to the program's end. Frames pass only after a draw, so that the timers stay as they were set. */
    private static Cpu run(Quirks quirks, String hex) {
        Cpu cpu = load(quirks, hex);
        int end = Cpu.START + hex.replace(" ", "").length() / 2;
        for (int n = 0; n < 100 && cpu.counter < end; n++) {
            boolean draws = (cpu.memory[cpu.counter] & 0xF0) == 0xD0;
            cpu.cycle(1 << 0xA);
            if (draws) {
                cpu.endFrame();
            }
        }
        return cpu;
    }

    private static void assertHolds(Cpu cpu, String expected) {
        for (String claim : expected.split(" ", -1)) {
            String name = claim.substring(0, claim.indexOf('='));
            int actual = switch (name.charAt(0)) {
                case 'V' -> cpu.v[Integer.parseInt(name.substring(1), 16)];
                case 'I' -> cpu.index;
                case 'P' -> cpu.counter;
                case 'S' -> cpu.soundTimer;
                case 'R' -> cpu.flags[Integer.parseInt(name.substring(1))] & 0xFF;
                default -> cpu.memory[Integer.parseInt(name, 16)] & 0xFF;
            };
            assertThat(actual).as(name).isEqualTo(Integer.parseInt(claim.substring(name.length() + 1), 16));
        }
        assertThat(cpu.fault).isEmpty();
    }

    private static List<String> picture(Cpu cpu, int left, int top, int width, int height) {
        return IntStream.range(top, top + height)
                .mapToObj(y -> IntStream.range(left, left + width)
                        .mapToObj(x -> cpu.display.isLit(x, y) ? "#" : ".")
                        .collect(Collectors.joining()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0123 6101                     | V1=1
            1345                          | PC=345
            2204 1400 6107 00EE           | V1=7 PC=400
            6105 3105 6201 3106 6301      | V2=0 V3=1
            6105 4105 6201 4106 6301      | V2=1 V3=0
            6105 5120 6301 5240 6501      | V3=1 V5=0
            6105 9120 6301 9240 6501      | V3=0 V5=1
            61FF 7102                     | V1=1 VF=0
            6209 8120                     | V1=9
            610C 620A 8121                | V1=E
            610C 620A 8122                | V1=8
            610C 620A 8123                | V1=6
            61FE 6201 8124                | V1=FF VF=0
            61FF 6202 8124                | V1=1 VF=1
            6105 6205 8125                | V1=0 VF=1
            6104 6205 8125                | V1=FF VF=0
            6104 6205 8127                | V1=1 VF=1
            6106 6205 8127                | V1=FF VF=0
            6105 8116                     | V1=2 VF=1
            6181 811E                     | V1=2 VF=1
            6FF0 6120 8F14                | VF=1
            A123 6110 F11E                | I=133 VF=0
            AFFF 6102 F11E                | I=1
            610A E19E 6201 E09E 6301      | V2=0 V3=1
            610A E1A1 6201 E0A1 6301      | V2=1 V3=0
            6109 F115 F207 F118           | V2=9 ST=9
            61FE A300 F133                | 300=2 301=5 302=4
            61FE AFFF F133                | FFF=2 0=5 1=4
            6001 6102 6203 A300 F155      | 300=1 301=2 302=0
            A200 F165                     | V0=A2 V1=0 V2=0
            6209 F185                     | V0=7 V1=C8 V2=9
            6005 F075                     | R0=5 R1=C8
            6706 6809 FF75 6700 FF85      | R7=6 V7=6 V8=9
            """)
    void instructionsDoTheSameWithEitherQuirks(String program, String expected) {
        for (Quirks quirks : Quirks.values()) {
            assertHolds(run(quirks, program), expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6F09 8121           | VF=0      | VF=9
            6F09 8122           | VF=0      | VF=9
            6F09 8123           | VF=0      | VF=9
            6108 6203 8126      | V1=1 VF=1 | V1=4 VF=0
            6108 6281 812E      | V1=2 VF=1 | V1=10 VF=0
            6001 6302 B300      | PC=301    | PC=302
            A300 F255           | I=303     | I=300
            A300 F265           | I=303     | I=300
            """)
    void quirksChangeTheRest(String program, String vip, String schip) {
        assertHolds(run(Quirks.VIP, program), vip);
        assertHolds(run(Quirks.SCHIP, program), schip);
    }

    @Test
    void aSpriteStartsWrappedAndIsThenClipped() {
        Cpu cpu = run(Quirks.VIP, "600A F029 617D 623D D125");

        assertThat(picture(cpu, 60, 28, 4, 4)).containsExactly("....", ".###", ".#..", ".###");
        assertThat(picture(cpu, 0, 0, 64, 2)).allMatch(row -> !row.contains("#"));
        assertThat(picture(cpu, 0, 29, 2, 3)).containsOnly("..");
        assertHolds(cpu, "VF=0");
    }

    @Test
    void drawingOverPixelsPutsThemOutAndSaysSo() {
        Cpu cpu = run(Quirks.VIP, "D005 6108 F129 D005");

        assertThat(picture(cpu, 0, 0, 4, 5)).containsExactly("....", "....", ".##.", "....", "....");
        assertHolds(cpu, "VF=1");
        assertHolds(run(Quirks.VIP, "D005 00E0 D005"), "VF=0");
    }

    @ParameterizedTest
    @CsvSource({"VIP, 0", "SCHIP, 1"})
    void onlyTheVipWaitsForTheNextFrameAfterDrawing(Quirks quirks, int ran) {
        Cpu cpu = load(quirks, "D005 6101");
        cpu.cycle(0);
        cpu.cycle(0);

        assertThat(cpu.v[1]).isEqualTo(ran);
    }

    @Test
    void theKeyWaitEndsOnReleaseWhileTheTimersRunDown() {
        Cpu cpu = load(Quirks.VIP, "6103 F115 F118 F20A");
        for (int keys : new int[] {0, 0, 0, 0, 1 << 7, (1 << 7) | 1}) {
            cpu.cycle(keys);
        }
        cpu.endFrame();
        assertHolds(cpu, "PC=206 V2=0 ST=2");
        assertThat(cpu.delayTimer).isEqualTo(2);

        cpu.cycle(1);
        IntStream.range(0, 5).forEach(n -> cpu.endFrame());
        assertHolds(cpu, "PC=208 V2=7 ST=0");
        assertThat(cpu.delayTimer).isZero();
    }

    @Test
    void randomNumbersAreMasked() {
        Cpu cpu = load(Quirks.VIP, "C112 1200");
        var seen = new TreeSet<Integer>();
        for (int n = 0; n < 200; n++) {
            cpu.cycle(0);
            seen.add(cpu.v[1]);
        }
        assertThat(seen).containsExactly(0, 0x02, 0x10, 0x12);
    }

    @ParameterizedTest
    @CsvSource({
        "6100 5121, 5121 at 202 is not a CHIP-8 instruction",
        "00EE, 00EE at 200 returns from no call",
        "2200, 2200 at 200 overflows the stack"
    })
    void aBrokenProgramStopsWithItsReason(String program, String reason) {
        assertThat(run(Quirks.VIP, program).fault).isEqualTo("The ROM stopped: " + reason + ".");
    }
}
