package dev.evenstep.games;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenstep.GameProvider;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProvidersTest {
    @Test
    void toolsFindEveryGame() {
        Stream<String> names = ServiceLoader.load(GameProvider.class).stream()
                .map(provider -> provider.get().type().info().name());

        assertThat(names).contains("blocks", "bomber", "counter", "football");
    }
}
