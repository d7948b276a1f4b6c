package dev.evenstep.graph;

/**
 * The bytes of a graph. The objects are in the order of the {@link GraphWalk}, and the root is object 0.
 *
 * <pre>
 * graph     = count:varint header* body*
 * header    = initialNumber:opt form:varint [class:varint [length:varint | argument:reference]]
 * body      = field* [size:varint] element*
 * reference = tag:varint, and what the tag calls for
 * </pre>
 *
 * An opaque object has no class, an array has a length, and a container has an argument and a size. Every header comes before any body,
 * so a reader can make all the objects before it links them.
 */
final class GraphFormat {
    // The forms. One beyond the last is an array of two dimensions, and so on.
    static final int OPAQUE = 0;
    static final int OBJECT = 1;
    static final int CONTAINER = 2;
    static final int ARRAY = 3;

    // The tags. One beyond the last is object 1, and so on.
    static final int NULL = 0;
    static final int VALUE = 1;
    static final int CONSTANT = 2;
    static final int CLASS = 3;
    static final int OPTIONAL = 4;
    static final int ASSET = 5;
    static final int FIRST_OBJECT = 6;

    /** Of arrays in arrays, and of optionals in optionals. */
    static final int MAX_NESTING = 16;

    private GraphFormat() {}
}
