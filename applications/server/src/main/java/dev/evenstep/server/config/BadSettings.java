package dev.evenstep.server.config;

import java.io.IOException;

/** The configuration cannot work as it is written, so starting the server again would not help. */
public final class BadSettings extends IOException {
    BadSettings(String message, Throwable cause) {
        super(message, cause);
    }
}
