package dev.evenstep.testkit;

import java.io.IOException;

/** A file for the simulator that cannot be used. The message names the file, the line and the cause. */
public final class BadScript extends IOException {
    BadScript(String message) {
        super(message);
    }
}
