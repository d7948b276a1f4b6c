package dev.evenstep.examples.chip8;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssemblerTest {
    private static String hex(String source) {
        return HexFormat.of()
                .withUpperCase()
                .formatHex(Assembler.assemble(source).bytes().toArray());
    }

    @Test
    void labelsMayComeBeforeOrAfterTheirUse() {
        assertThat(hex("top: LD I, dot\nDRW V1, VA, 15\nJP V0, top\ndot: DB 0x80, 010"))
                .isEqualTo("A206D1AFB200800A");
    }

    @Test
    void caseSpacesAndLineEndingsDoNotMatter() {
        assertThat(hex("\uFEFF\r\n  Top :\r\n\tld  v1,[i] ; a: b\r\n\r\njp TOP\r\n"))
                .isEqualTo("F1651200");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            LD V1, 256 | '256' does not fit in 8 bits
            JP nowhere | 'NOWHERE' is neither a number nor a label
            JP V1, top | 'JP V1, TOP' is not an instruction
            MOV V1     | 'MOV V1' is not an instruction
            top: RET   | 'TOP' is defined twice
            """)
    void aMistakeNamesItsLine(String line, String message) {
        assertThatThrownBy(() -> hex("top: CLS\n" + line)).hasMessage("Line 2: " + message + ".");
    }
}
