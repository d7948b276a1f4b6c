package dev.evenstep;

/**
 * Visits one part of a {@link Viewable}: to read it at the authority, or to load it into a member's copy. Only the bytes
 * that have changed are sent, so fields that stand still cost nothing.
 */
public interface View extends Fields {
    /** Whether the values that it returns are arriving. A part that packs its fields unpacks them only then. */
    boolean isLoading();

    /**
     * Visits a field that a member sees glide from one view to the next. A change of more than {@code fastest} a tick is
     * a jump, and is shown as one. So is any change when the part's size has changed.
     */
    int smooth(String name, int value, int fastest);

    /** See {@link #smooth(String, int, int)}. The value travels as a float. */
    double smooth(String name, double value, double fastest);
}
