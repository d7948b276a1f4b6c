package dev.evenstep.session;

import static java.util.Objects.requireNonNull;

import dev.evenstep.State;
import dev.evenstep.Text;
import dev.evenstep.state.GameException;
import dev.evenstep.state.GameFailureFormatter;
import dev.evenstep.state.StateFieldDump;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game's state as a tree that folds, which knows what has changed between one reading and the next. */
public final class StateTree {
    /** No more values than this are kept. */
    public static final int MAX_VALUES = 100_000;

    private static final int MAX_CHARACTERS = 200;
    private static final int PREVIEWED_VALUES = 6;

    /** What changed a value, or anything under it. */
    public enum Change {
        NONE,
        TICK,
        /** The engine also restored an earlier state between the two readings, and simulated forward again. */
        ROLLBACK
    }

    /** A field, an element or an object. */
    public static final class Node {
        private final @Nullable Node parent;
        private final String name;
        private final int depth;
        private final List<Node> children = new ArrayList<>();
        private String value = "";
        private String before = "";
        private Change change = Change.NONE;
        private boolean open;
        private int lastReading;

        private Node(@Nullable Node parent, String name) {
            this.parent = parent;
            this.name = name;
            depth = parent == null ? -1 : parent.depth + 1;
        }

        /** The last step of its path, such as {@code hp} or {@code [3]}. */
        public String name() {
            return name;
        }

        /** 0 for a field of the game itself. */
        public int depth() {
            return depth;
        }

        /** For an object it is the class's name. It is empty for an array, or an object with hand-written fields. */
        public String value() {
            return shown(value);
        }

        private String shown(String text) {
            return Text.clean(
                    hasChildren() && text.startsWith("a ") ? text.substring("a ".length()) : text, MAX_CHARACTERS);
        }

        /** Its value at the reading before, if that was another; otherwise empty. */
        public String before() {
            return shown(before);
        }

        /** The first few of its own plain values, to show while it is closed. */
        public String preview() {
            return children.stream()
                    .limit(PREVIEWED_VALUES)
                    .filter(child -> !child.hasChildren())
                    .map(child -> child.name.startsWith("[") ? child.value() : child.name + " " + child.value())
                    .collect(Collectors.joining(",  "));
        }

        public Change change() {
            return change;
        }

        public boolean hasChildren() {
            return !children.isEmpty();
        }

        public boolean isOpen() {
            return open;
        }

        /** Shows or hides its children. */
        public void toggle() {
            open = !open;
        }
    }

    private final Node root = new Node(null, "");
    private final Map<String, Node> byPath = new HashMap<>();
    private Change cause = Change.NONE;
    private int readings;
    private int values;

    /** Reads the state again. Whatever differs from the last reading is marked with {@code cause}, and all else is not. */
    public void read(State state, Change cause) {
        this.cause = readings == 0 ? Change.NONE : cause;
        readings++;
        values = 0;
        root.children.clear();
        valuesOf(state)
                .filter(StateTree::isInUse)
                .limit(MAX_VALUES)
                .forEach(entry -> set(entry.getKey(), entry.getValue()));
        byPath.values().removeIf(node -> {
            boolean gone = node.lastReading != readings;
            if (gone) {
                mark(requireNonNull(node.parent));
            }
            return gone;
        });
    }

    private static Stream<Map.Entry<String, String>> valuesOf(State state) {
        try {
            return new StateFieldDump(state).values();
        } catch (GameException e) {
            return Stream.of(Map.entry("fields", GameFailureFormatter.describe(e)));
        }
    }

    /** A growable array's spare places would outnumber its elements. */
    private static boolean isInUse(Map.Entry<String, String> entry) {
        return !entry.getKey().endsWith("]") || !entry.getValue().equals("null");
    }

    private void set(String path, String value) {
        values++;
        Node node = visit(path);
        if (!value.equals(node.value)) {
            node.before = node.value;
            node.value = value;
            mark(node);
        }
    }

    /** Finds or makes the node, and lists it under its parent, as it does for any ancestors that this reading has not yet met. */
    private Node visit(String path) {
        Node node = byPath.get(path);
        if (node != null && node.lastReading == readings) {
            return node;
        }
        int split = Math.max(path.lastIndexOf('.'), path.lastIndexOf('['));
        Node parent = split > 0 ? visit(path.substring(0, split)) : root;
        if (node == null) {
            node = new Node(parent, split > 0 ? path.substring(path.charAt(split) == '.' ? split + 1 : split) : path);
            byPath.put(path, node);
        }
        node.lastReading = readings;
        node.change = Change.NONE;
        node.before = "";
        node.children.clear();
        parent.children.add(node);
        return node;
    }

    private void mark(Node changed) {
        for (Node node = changed; node != null && node.change != cause; node = node.parent) {
            node.change = cause;
        }
    }

    /** Whether the state has {@link #MAX_VALUES} or more. */
    public boolean isCutShort() {
        return values == MAX_VALUES;
    }

    /** The nodes that are not folded away, each before its children. */
    public List<Node> rows() {
        var rows = new ArrayList<Node>();
        addChildren(root, rows);
        return rows;
    }

    private static void addChildren(Node node, List<Node> rows) {
        for (Node child : node.children) {
            rows.add(child);
            if (child.open) {
                addChildren(child, rows);
            }
        }
    }
}
