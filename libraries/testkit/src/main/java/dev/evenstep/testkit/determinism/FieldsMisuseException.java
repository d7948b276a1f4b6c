package dev.evenstep.testkit.determinism;

import java.util.List;

/** Ends a match whose game uses {@code Fields} in a way that the engine cannot save or restore. */
final class FieldsMisuseException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String field;
    private final String advice;

    FieldsMisuseException(String field, String problem, String advice) {
        super(field + " " + problem);
        this.field = field;
        this.advice = advice;
    }

    DeterminismFault fault(String when) {
        return new DeterminismFault(
                DeterminismFault.Kind.FIELDS,
                field.replaceAll("\\[\\d+]", ""),
                getMessage() + " " + when + ". " + advice,
                List.of());
    }
}
