package dev.evenstep.server;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.port.Quota;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Supplier;

/** Shares out something of which the settings allow only so many, overall and to one address. It is for any thread. */
final class Ration {
    private final Quota quota = new Quota();
    private final String what;
    private final Supplier<Config> config;
    private final Setting overall;
    private final Setting perAddress;

    /** Too few are left. To a room, it is one more reason why it cannot have some rules. */
    static final class Spent extends IllegalArgumentException {
        final transient Refusal refusal;

        Spent(Refusal refusal) {
            super(refusal.message());
            this.refusal = refusal;
        }
    }

    Ration(String what, Supplier<Config> config, Setting overall, Setting perAddress) {
        this.what = what;
        this.config = config;
        this.overall = overall;
        this.perAddress = perAddress;
    }

    /** Takes all of {@code count}, or says why not. */
    Optional<Refusal> take(InetAddress address, int count) {
        Config now = config.get();
        if (quota.take(address, count, now.number(overall), now.number(perAddress))) {
            return Optional.empty();
        }
        boolean full = quota.total() + count > now.number(overall);
        String cause = count == 1
                ? (full
                                ? "The server has as many %s as it allows."
                                : "Your address has as many %s as this server allows.")
                        .formatted(what)
                : count + " more " + what + " would be over the " + now.number(full ? overall : perAddress)
                        + " that this server allows" + (full ? "." : " one address.");
        return Optional.of(new Refusal(
                full ? Reason.SERVER_FULL : Reason.RATE_LIMITED,
                cause + (count == 1 ? " Try again later." : " Ask for fewer, or try again later.")));
    }

    /** Takes all of {@code count}, or throws {@link Spent}. */
    void require(InetAddress address, int count) {
        take(address, count).ifPresent(why -> {
            throw new Spent(why);
        });
    }

    /** As {@link #require}, for what comes from another node, which has already judged each address's share. */
    void inherit(InetAddress address, int count) {
        if (!quota.take(address, count, config.get().number(overall), Integer.MAX_VALUE)) {
            throw new IllegalArgumentException("It has as many " + what + " as it allows.");
        }
    }

    int taken() {
        return quota.total();
    }

    int free() {
        return Math.max(0, config.get().number(overall) - taken());
    }

    void release(InetAddress address, int count) {
        quota.release(address, count);
    }
}
