package dev.evenstep.weaver;

import static java.util.Objects.requireNonNullElse;

import dev.evenstep.Sent;
import dev.evenstep.Smooth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** A field of an entity that is marked {@link Sent}, with what that mark and {@link Smooth} say. */
record MarkedField(
        DeclaredField field,
        Map<String, Object> sent,
        @Nullable Map<String, Object> smooth) {
    /** Those that a class declares, in the order of their names, which no compiler changes. */
    static List<MarkedField> of(ClassNode owner) {
        var all = new ArrayList<MarkedField>();
        for (FieldNode node : owner.fields) {
            Map<String, Object> sent = annotation(node, Sent.class);
            var field = new MarkedField(
                    new DeclaredField(owner, node), requireNonNullElse(sent, Map.of()), annotation(node, Smooth.class));
            if (sent == null && field.smooth != null) {
                throw field.mistake("is @Smooth, so it must be @Sent too");
            } else if (sent != null) {
                all.add(field);
            }
        }
        all.sort(Comparator.comparing(MarkedField::name));
        return all;
    }

    /** Its elements by name, or null if the field lacks it. Of an enum constant it gives the name. */
    private static @Nullable Map<String, Object> annotation(FieldNode field, Class<?> type) {
        for (AnnotationNode annotation : requireNonNullElse(field.invisibleAnnotations, List.<AnnotationNode>of())) {
            if (annotation.desc.equals(Type.getDescriptor(type))) {
                var elements = new TreeMap<String, Object>();
                for (int i = 0; annotation.values != null && i < annotation.values.size(); i += 2) {
                    Object value = annotation.values.get(i + 1);
                    elements.put(
                            (String) annotation.values.get(i),
                            value instanceof String[] constant ? constant[1] : value);
                }
                return elements;
            }
        }
        return null;
    }

    String name() {
        return field.node().name;
    }

    double precision() {
        return (Double) sent.getOrDefault("precision", 0.0);
    }

    String audience() {
        return (String) sent.getOrDefault("to", Sent.Audience.EVERYONE.name());
    }

    double fastest() {
        return smooth == null ? 0 : (Double) smooth.getOrDefault("fastest", 0.0);
    }

    double fullTurn() {
        return smooth == null ? 0 : (Double) smooth.getOrDefault("fullTurn", 0.0);
    }

    /** All that decides its bytes. */
    String layout() {
        return name() + field.node().desc + sent + smooth;
    }

    WeavingException mistake(String what) {
        return new WeavingException(field.fullName().replace('/', '.') + " " + what + ".");
    }
}
