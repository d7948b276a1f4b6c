package dev.evenstep.cli.terminal;

import java.util.List;

/**
 * Something that happened to a key.
 *
 * @param name its character in lower case, or a word such as {@code left}, {@code enter} or {@code ctrl+c}
 * @param text what it types, if anything
 */
record Key(String name, String text, Motion motion) {
    /** Most terminals report only taps, of which a held key gives many. */
    enum Motion {
        TAP,
        PRESS,
        REPEAT,
        RELEASE
    }

    /** Whether it is one of {@code names}, going down. */
    boolean is(String... names) {
        return (motion == Motion.TAP || motion == Motion.PRESS)
                && List.of(names).contains(name);
    }

    /** As {@link #is}, and again and again while it is held. */
    boolean repeats(String... names) {
        return motion != Motion.RELEASE && List.of(names).contains(name);
    }
}
