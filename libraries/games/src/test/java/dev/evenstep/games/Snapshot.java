package dev.evenstep.games;

import dev.evenstep.Fields;
import dev.evenstep.State;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A copy of a state's values, in the order that it shows them. */
public record Snapshot(List<Object> values) {
    public static Snapshot of(State state) {
        var values = new ArrayList<Object>();
        visit(state, value -> {
            if (value.getClass().isArray()) {
                IntStream.range(0, Array.getLength(value)).forEach(i -> values.add(Array.get(value, i)));
            } else {
                values.add(value);
            }
            return value;
        });
        return new Snapshot(values);
    }

    public void restore(State state) {
        Iterator<Object> saved = values.iterator();
        visit(state, value -> {
            if (!value.getClass().isArray()) {
                return saved.next();
            }
            IntStream.range(0, Array.getLength(value)).forEach(i -> Array.set(value, i, saved.next()));
            return value;
        });
    }

    /** Shows each value and array to {@code leaf}, which returns what the field must hold. */
    public static void visit(State state, UnaryOperator<Object> leaf) {
        InvocationHandler handler = (fields, method, arguments) -> {
            if (arguments[1] instanceof State child) {
                child.fields((Fields) fields);
            } else if (arguments[1] instanceof State[] children) {
                Arrays.stream(children).forEach(child -> child.fields((Fields) fields));
            } else {
                return leaf.apply(arguments[1]);
            }
            return null;
        };
        state.fields(
                (Fields) Proxy.newProxyInstance(Fields.class.getClassLoader(), new Class<?>[] {Fields.class}, handler));
    }
}
