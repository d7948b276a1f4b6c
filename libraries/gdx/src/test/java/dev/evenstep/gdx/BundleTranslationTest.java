package dev.evenstep.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.utils.I18NBundle;
import dev.evenstep.session.Phrase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleTranslationTest {
    @TempDir
    Path folder;

    @AfterEach
    void speakEnglishAgain() {
        Phrase.translateWith(Phrase.Translation.NONE);
    }

    private void translate(String base, String german) throws IOException {
        Files.writeString(folder.resolve("words.properties"), base);
        Files.writeString(folder.resolve("words_de.properties"), german);
        var words = new FileHandle(folder.resolve("words").toFile());
        Phrase.translateWith(new BundleTranslation(I18NBundle.createBundle(words, Locale.GERMANY)));
    }

    @Test
    void aPhraseComesFromTheLocalesFileOrTheBaseFileOrElseIsEnglish() throws IOException {
        translate(
                "evenstep.leave=Go\nevenstep.back=Return\n",
                "evenstep.back = Zurück\r\nevenstep.other-wins={0} hat's gewonnen\r\n");

        assertThat(Phrase.BACK.text()).isEqualTo("Zurück");
        assertThat(Phrase.LEAVE.text()).isEqualTo("Go");
        assertThat(Phrase.OTHER_WINS.text("{1} Ada")).isEqualTo("{1} Ada hat's gewonnen");
        assertThat(Phrase.TWO_NAMES.text("{1}", "Bob")).isEqualTo("{1} and Bob");
    }

    @Test
    void aBrokenPatternIsNamedAtOnce() {
        assertThatThrownBy(() -> translate("", "evenstep.other-wins={0 gewinnt"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("evenstep.other-wins");
    }

    @Test
    void everyEnglishPhraseReadsTheSameThroughABundle() throws IOException {
        Object[] arguments = {"Ada", 2, 3, 4};
        List<String> english =
                Stream.of(Phrase.values()).map(phrase -> phrase.text(arguments)).toList();

        translate(
                Stream.of(Phrase.values())
                        .map(phrase -> phrase.key() + "=" + phrase.english() + "\n")
                        .collect(Collectors.joining()),
                "");

        assertThat(Stream.of(Phrase.values()).map(phrase -> phrase.text(arguments)))
                .containsExactlyElementsOf(english);
    }
}
