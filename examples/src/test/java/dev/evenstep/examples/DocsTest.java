package dev.evenstep.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest {
    @Test
    void everyJavaBlockIsInAFileThatTheBuildCompiles() {
        List<Path> sources = Sources.compiled(Sources.ROOT).toList();
        var tokens = new HashMap<Path, String>();
        var found = new ArrayList<String>();
        var missing = new ArrayList<String>();
        for (Path page : Sources.under(Sources.ROOT, ".md").toList()) {
            for (Snippet snippet : Snippet.on(Sources.read(page))) {
                boolean compiled = sources.stream()
                        .anyMatch(source -> snippet.isIn(
                                tokens.computeIfAbsent(source, file -> Snippet.tokens(Sources.read(file)))));
                (compiled ? found : missing).add(Sources.ROOT.relativize(page) + ":" + snippet.line());
            }
        }

        assertThat(missing)
                .as("blocks to correct, or to add to the package dev.evenstep.examples.docs")
                .isEmpty();
        assertThat(found).anyMatch(place -> place.startsWith("README.md"));
    }

    @Test
    void aBlockMatchesCodeWhateverItsLayout() {
        Snippet snippet = Snippet.on(
                        "Text\r\n``` Java\r\nint a=1; // one\r\n  // ...\r\nf(\"x\");\r\n```\r\n```\r\nls\r\n```")
                .get(0);

        assertThat(snippet.line()).isEqualTo(2);
        assertThat(snippet.isIn(Snippet.tokens("{ int a = 1; a++; f(\n\"x\"); }")))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int a = 2; f();",
                "f(); int a = 1;",
                "uint a = 1; f();",
                "// int a = 1; f();",
                "/* int a = 1;\n */ f();",
                "\"int a = 1;\" f();",
                "\"\"\"\nint a = 1;\n\"\"\" f();"
            })
    void aBlockMatchesNoOtherCodeAndNoCommentOrString(String source) {
        Snippet snippet = Snippet.on("```java\nint a = 1;\n// ...\nf();\n```").get(0);

        assertThat(snippet.isIn(Snippet.tokens(source))).isFalse();
    }

    @Test
    void theExamplesUseOnlyThePublicApi() {
        Pattern name = Pattern.compile("dev\\.evenstep\\.([a-z][a-z.]*)\\.[A-Z]");

        assertThat(Sources.compiled(Sources.ROOT.resolve("examples"))
                        .filter(file -> !file.startsWith(Sources.ROOT.resolve("examples/src")))
                        .flatMap(file ->
                                name.matcher(Sources.read(file)).results().map(use -> use.group(1))))
                .containsOnly("net", "web", "testkit", "gdx", "gdx.draw", "session", "examples.starter");
    }
}
