package dev.evenstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    @Property(seed = "1")
    void cleanTextIsOneShortLineThatATerminalOnlyDisplays(@ForAll String text) {
        String clean = Text.clean(text, 24);

        // All that stays of the format characters is the joiners that follow a letter beyond ASCII.
        assertThat(clean.replaceAll("(?<=\\P{ASCII})[\\u200c\\u200d\\u180e]", ""))
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
        assertThat(Text.clean(clean, 24)).isEqualTo(clean);
        assertThat(Text.characters(clean)).hasSizeLessThanOrEqualTo(24);
        assertThat(clean.getBytes(UTF_8)).hasSizeLessThanOrEqualTo(4 * 24);
    }

    @ParameterizedTest
    @ValueSource(strings = {"नमस्ते", "می\u200cخواهم", "ශ්\u200dරී", "👩\u200d🚀", "🇳🇴🇸🇪", "Zoe\u0308"})
    void aNameKeepsWhatItsSpellingNeeds(String name) {
        assertThat(Text.clean(name, 24)).isEqualTo(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"e\u0308", "👩\u200d🚀", "🇳🇴", "👍🏽", "\u1112\u1161\u11ab"})
    void aNameIsNeverCutInsideACharacter(String character) {
        assertThat(Text.characters("a" + character + character)).containsExactly("a", character, character);
        assertThat(Text.clean("abcde" + character + "z", 6)).isEqualTo("abcde" + character);
    }

    @Test
    void invisibleCharactersCannotDisguiseANameAndMarksCannotPileUp() {
        assertThat(Text.clean("A\u200dn\u200bn\u202e", 24)).isEqualTo("Ann");
        assertThat(Text.clean("Bo" + "\u0308".repeat(5000), 24)).isEqualTo("B");
    }

    @Test
    void ordinaryNamesAreKept() {
        assertThat(Text.clean("  Zoë   山田 🙂 ", 24)).isEqualTo("Zoë 山田 🙂");
        assertThat(Text.clean("a\u001b]0;x\u0007\u009b2Jb", 24)).isEqualTo("a]0;x2Jb");
    }
}
