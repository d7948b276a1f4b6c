package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TextTest {
    @Property(seed = "1")
    void cleanTextIsOneShortLineThatATerminalOnlyDisplays(@ForAll String text) {
        String clean = Text.clean(text, 24);

        assertThat(clean)
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]")
                .isEqualTo(Text.clean(clean, 24));
        assertThat(clean.codePoints().count()).isLessThanOrEqualTo(24);
    }

    @Test
    void ordinaryNamesAreKept() {
        assertThat(Text.clean("  Zoë   山田 🙂 ", 24)).isEqualTo("Zoë 山田 🙂");
        assertThat(Text.clean("a\u001b]0;x\u0007\u009b2Jb", 24)).isEqualTo("a]0;x2Jb");
    }
}
