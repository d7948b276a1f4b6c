package dev.evenstep.browsercheck;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;
import dev.evenstep.testkit.determinism.BrowserRunner;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.teavm.tooling.EmptyTeaVMToolLog;
import org.teavm.tooling.TeaVMProblemRenderer;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;
import org.teavm.vm.TeaVMOptimizationLevel;

/** Compiles a game with the settings that the docs give for a page. */
public final class TeaVmBrowserRunner implements BrowserRunner {
    private static final String MAIN_CLASS = "EvenstepCheckMain";
    private static final String RUNTIME = "/org/teavm/backend/wasm/wasm-gc-runtime.min.js";
    private static final int MAX_PROBLEMS = 5;
    private static final int LINES_OF_A_PROBLEM = 4;

    @Override
    public Program compile(Class<?> holder, String field) throws Failure, IOException {
        var program = new CompiledGame(Files.createTempDirectory("evenstep-web"));
        try {
            Files.write(program.folder().resolve(MAIN_CLASS + ".class"), mainClass(holder, field));
            compile(program.folder(), holder.getClassLoader());
            copy(RUNTIME, program.folder().resolve("runtime.js"));
            copy("repeat.js", program.folder().resolve("repeat.js"));
            return program;
        } catch (Failure | IOException | RuntimeException e) {
            program.close();
            throw e;
        }
    }

    private static void copy(String resource, Path to) throws IOException {
        try (InputStream in = Objects.requireNonNull(TeaVmBrowserRunner.class.getResourceAsStream(resource))) {
            Files.copy(in, to);
        }
    }

    /** Its {@code main} gives the game's type to {@link BrowserSide#run}. TeaVM does not mind if the field is private. */
    private static byte[] mainClass(Class<?> holder, String field) {
        String owner = Type.getInternalName(holder);
        String gameType = Type.getDescriptor(GameType.class);
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, MAIN_CLASS, null, "java/lang/Object", null);
        MethodVisitor main = writer.visitMethod(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "main", "([Ljava/lang/String;)V", null, null);
        if (field.isEmpty()) {
            main.visitTypeInsn(Opcodes.NEW, owner);
            main.visitInsn(Opcodes.DUP);
            main.visitMethodInsn(Opcodes.INVOKESPECIAL, owner, "<init>", "()V", false);
            main.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE, Type.getInternalName(GameProvider.class), "type", "()" + gameType, true);
        } else {
            main.visitFieldInsn(Opcodes.GETSTATIC, owner, field, gameType);
        }
        main.visitMethodInsn(
                Opcodes.INVOKESTATIC, Type.getInternalName(BrowserSide.class), "run", "(" + gameType + ")V", false);
        main.visitInsn(Opcodes.RETURN);
        main.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    private static void compile(Path folder, ClassLoader game) throws Failure, IOException {
        try (var classes = new URLClassLoader(new URL[] {folder.toUri().toURL()}, game)) {
            var tool = new TeaVMTool();
            tool.setClassLoader(classes);
            tool.setMainClass(MAIN_CLASS);
            tool.setTargetType(TeaVMTargetType.WEBASSEMBLY_GC);
            tool.setTargetDirectory(folder.toFile());
            tool.setTargetFileName("game.wasm");
            tool.setOptimizationLevel(TeaVMOptimizationLevel.ADVANCED);
            tool.setStrict(true);
            // Names make a browser's stack trace readable.
            tool.setObfuscated(false);
            tool.generate();
            if (!tool.getProblemProvider().getSevereProblems().isEmpty()) {
                throw new Failure("TeaVM cannot compile the game for a browser.", problems(tool));
            }
        } catch (TeaVMToolException e) {
            throw new Failure("TeaVM failed on the game.", List.of(String.valueOf(e.getMessage())));
        }
    }

    /** Each says what is missing, and then which calls lead there. */
    private static List<String> problems(TeaVMTool tool) {
        List<String> problems = new ArrayList<>();
        TeaVMProblemRenderer.describeProblems(
                tool.getDependencyInfo().getCallGraph(), tool.getProblemProvider(), new EmptyTeaVMToolLog() {
                    @Override
                    public void error(String text) {
                        problems.add(text);
                    }
                });
        return problems.stream()
                .limit(MAX_PROBLEMS)
                .flatMap(problem -> problem.lines().limit(LINES_OF_A_PROBLEM))
                .toList();
    }
}
