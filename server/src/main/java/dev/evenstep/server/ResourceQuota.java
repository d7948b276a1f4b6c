package dev.evenstep.server;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.net.port.AddressQuota;
import dev.evenstep.room.BadRulesException;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.IntSupplier;

/** Shares out something of which the settings allow only so many, overall and to one address. It is for any thread. */
final class ResourceQuota {
    private final AddressQuota quota = new AddressQuota();
    private final String what;
    private final IntSupplier overall;
    private final IntSupplier perAddress;

    /** Too few are left. To a room, it is one more reason why it cannot have some rules. */
    static final class Exhausted extends BadRulesException {
        final transient Refusal refusal;

        Exhausted(Refusal refusal) {
            super(refusal.message());
            this.refusal = refusal;
        }
    }

    ResourceQuota(String what, IntSupplier overall, IntSupplier perAddress) {
        this.what = what;
        this.overall = overall;
        this.perAddress = perAddress;
    }

    /** Takes all of {@code count}, or says why not. */
    Optional<Refusal> take(InetAddress address, int count) {

        if (quota.take(address, count, overall.getAsInt(), perAddress.getAsInt())) {
            return Optional.empty();
        }
        boolean full = quota.total() + count > overall.getAsInt();
        String cause = count == 1
                ? (full
                                ? "The server has as many %s as it allows."
                                : "Your address has as many %s as this server allows.")
                        .formatted(what)
                : count + " more " + what + " would be over the " + (full ? overall : perAddress).getAsInt()
                        + " that this server allows" + (full ? "." : " one address.");
        return Optional.of(new Refusal(
                full ? Reason.SERVER_FULL : Reason.RATE_LIMITED,
                cause + (count == 1 ? " Try again later." : " Ask for fewer, or try again later.")));
    }

    /** Takes all of {@code count}, or throws {@link Exhausted}. */
    void require(InetAddress address, int count) {
        take(address, count).ifPresent(why -> {
            throw new Exhausted(why);
        });
    }

    /** As {@link #require}, for what comes from another node, which has already judged each address's share. */
    void inherit(InetAddress address, int count) {
        if (!quota.take(address, count, overall.getAsInt(), Integer.MAX_VALUE)) {
            throw new IllegalArgumentException("It has as many " + what + " as it allows.");
        }
    }

    int taken() {
        return (int) quota.total();
    }

    int free() {
        return Math.max(0, overall.getAsInt() - taken());
    }

    void release(InetAddress address, int count) {
        quota.release(address, count);
    }
}
