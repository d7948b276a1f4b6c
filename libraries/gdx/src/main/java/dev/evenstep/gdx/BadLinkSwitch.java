package dev.evenstep.gdx;

import dev.evenstep.net.Impairment;
import dev.evenstep.net.Network;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** The developer's bad link, which adds 60 ± 20 ms and 5% loss each way. The network's threads read it, and the overlay flips it. */
public final class BadLinkSwitch {

    private static final Impairment BAD = new Impairment(Duration.ofMillis(60), Duration.ofMillis(20), 0.05);

    private final AtomicBoolean on = new AtomicBoolean();

    public boolean isOn() {
        return on.get();
    }

    public void set(boolean next) {
        on.set(next);
    }

    /** The same network, whose links this switch can make bad. */
    public Network applyTo(Network network) {
        return network.withImpairment(() -> isOn() ? BAD : network.impairment());
    }
}
