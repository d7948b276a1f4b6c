package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.junit.jupiter.api.Test;

/** What only the engine calls is not offered to a game. */
class PublicApiTest {
    @Test
    void aGameCannotRollAMemoryBack() {
        assertThat(Memory.class.getMethods())
                .extracting(Method::getName)
                .doesNotContain("mark", "undoTo", "forgetBefore");
    }

    @Test
    void limitsOffersOnlyTheCheckThatTheDocsShow() {
        assertThat(Limits.class.getDeclaredMethods())
                .filteredOn(method -> Modifier.isPublic(method.getModifiers()))
                .extracting(Method::getName)
                .containsExactly("check");
    }
}
