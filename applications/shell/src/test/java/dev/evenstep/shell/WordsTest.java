package dev.evenstep.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class WordsTest {
    private static final Map<String, String> VARIABLES = Map.of("HOME", "/home/ada", "TWO", "a b");

    @Test
    void quotesAndBackslashesKeepWordsTogether() {
        assertThat(Words.of("  say\t'a  \"b' c\"d 'e\"f g\\ h '' \"\\\"\\n\" 'x|y'", VARIABLES))
                .containsExactly("say", "a  \"b", "cd 'ef", "g h", "", "\"\\n", "x|y");
    }

    @Test
    void variablesAreExpandedButNotSplit() {
        assertThat(Words.of("$TWO \"${TWO}c\" '$TWO' \\$TWO x$NONE 5$ ~ ~/x a~ ~b", VARIABLES))
                .containsExactly("a b", "a bc", "$TWO", "$TWO", "x", "5$", "/home/ada", "/home/ada/x", "a~", "~b");
    }

    @Test
    void aCommentStartsOnlyAtAWord() {
        assertThat(Words.of("join host/CODE#PIN # it's | fine", VARIABLES)).containsExactly("join", "host/CODE#PIN");
    }

    @Test
    void whatItCannotDoIsRefused() {
        assertThatThrownBy(() -> Words.of("say 'a", VARIABLES)).hasMessage("A closing ' is missing.");
        assertThatThrownBy(() -> Words.of("rm x>y", VARIABLES)).hasMessageContaining("has no '>'");
    }
}
