package dev.evenstep.replay;

import java.io.IOException;

/** A file that cannot be used as a replay. The message is a predicate, to follow the file's name. */
public final class BadReplay extends IOException {
    BadReplay(String predicate) {
        super(predicate);
    }
}
