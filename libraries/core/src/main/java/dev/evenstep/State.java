package dev.evenstep;

/** Something whose fields the engine saves, restores, hashes and compares. */
public interface State {
    /**
     * Shows every mutable field to {@code f}, in the same order each time, and assigns back what it returns. A field
     * that is left out survives a rollback, which is the commonest cause of a desync.
     */
    void fields(Fields f);
}
