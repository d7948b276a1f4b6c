package dev.evenstep.desktop;

import dev.evenstep.net.Impairment;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** The developer's bad link, which the network's threads read and the window flips. */
final class BadLinkSwitch {
    static final String DESCRIPTION = "+120 ms, 5% loss";

    private static final Impairment BAD = new Impairment(Duration.ofMillis(60), Duration.ofMillis(20), 0.05);

    private final AtomicBoolean on = new AtomicBoolean();

    boolean isOn() {
        return on.get();
    }

    void set(boolean next) {
        on.set(next);
    }

    Impairment impairment() {
        return isOn() ? BAD : Impairment.NONE;
    }
}
