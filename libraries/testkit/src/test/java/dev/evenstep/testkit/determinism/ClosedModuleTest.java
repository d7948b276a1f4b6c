package dev.evenstep.testkit.determinism;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Tick;
import dev.evenstep.testkit.Determinism;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClosedModuleTest {
    private record Holder(Object hidden) implements Game {
        @Override
        public void step(Tick tick) {}

        @Override
        public void fields(Fields f) {}
    }

    @Test
    @Tag("system")
    @Tag("clockless")
    void aPackageThatIsNotOpenIsAFinding(@TempDir Path folder) throws IOException, ReflectiveOperationException {
        Path module = Files.writeString(folder.resolve("module-info.java"), "module shop { exports till; }");
        Path till = Files.writeString(folder.resolve("Till.java"), "package till; public class Till { int coins; }");
        Path out = folder.resolve("out");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", out.toString(), module.toString(), till.toString()))
                .isZero();
        ModuleLayer boot = ModuleLayer.boot();
        Object hidden = boot.defineModulesWithOneLoader(
                        boot.configuration().resolve(ModuleFinder.of(out), ModuleFinder.of(), Set.of("shop")),
                        getClass().getClassLoader())
                .findLoader("shop")
                .loadClass("till.Till")
                .getConstructor()
                .newInstance();

        assertThatThrownBy(() -> Determinism.of(GameType.builder("shop", setup -> new Holder(hidden))
                                .build())
                        .ticks(1)
                        .check())
                .hasMessageContainingAll("closed: ", "Add 'opens till;' to module shop")
                .hasMessageNotContaining("static field");
    }
}
