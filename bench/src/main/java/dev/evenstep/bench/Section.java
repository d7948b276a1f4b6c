package dev.evenstep.bench;

/** Some measurements that are made together. {@link Main} lists them all, by the name that runs each alone. */
interface Section {
    /** Measures, and writes what it found to the page. It throws if what it ran did not work. */
    void measure(Page page) throws Exception;
}
