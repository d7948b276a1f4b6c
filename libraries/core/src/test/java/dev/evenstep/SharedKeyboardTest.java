package dev.evenstep;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class SharedKeyboardTest {
    @Test
    void setsOfKeysThatCannotBeToldApartOrMatchedUpAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new SharedKeyboard(new int[] {1, 2}, new int[] {3, 2}))
                .withMessageContaining("key 2 is listed twice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new SharedKeyboard(new int[] {1, 2}, new int[] {3}))
                .withMessageContaining("keys of seat 1");
        assertThatIllegalArgumentException().isThrownBy(SharedKeyboard::new).withMessageContaining("sets of keys");
    }
}
