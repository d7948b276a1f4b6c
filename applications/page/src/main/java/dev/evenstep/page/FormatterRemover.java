package dev.evenstep.page;

import java.util.Arrays;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.instructions.InvokeInstruction;

/**
 * A step of the page's compilation. dyn4j words its exceptions with {@code String.format}, which would bring decimal formats, currencies and big
 * numbers into the page. Those calls go to {@link UnformattedText} instead.
 */
public final class FormatterRemover implements ClassHolderTransformer {
    /** What runs in the page in place of {@code String.format}. */
    public static final class UnformattedText {
        private UnformattedText() {}

        public static String format(String pattern, Object[] arguments) {
            return pattern + " " + Arrays.toString(arguments);
        }
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if (type.getName().startsWith("org.dyn4j.")) {
            type.getMethods().stream().filter(MethodHolder::hasProgram).forEach(FormatterRemover::redirectCalls);
        }
    }

    private static void redirectCalls(MethodHolder method) {
        for (BasicBlock block : method.getProgram().getBasicBlocks()) {
            for (Instruction instruction : block) {
                if (instruction instanceof InvokeInstruction call
                        && call.getMethod().equals(formatOf(String.class))) {
                    call.setMethod(formatOf(UnformattedText.class));
                }
            }
        }
    }

    private static MethodReference formatOf(Class<?> owner) {
        return new MethodReference(owner, "format", String.class, Object[].class, String.class);
    }
}
