package dev.evenstep.server.rooms;

import dev.evenstep.Refusal;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.lobby.BadRulesException;
import dev.evenstep.net.address.AddressQuota;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.IntSupplier;

/** Shares out something of which the settings allow only so many, overall and to one address. It is for any thread. */
public final class ResourceQuota {
    private final AddressQuota quota = new AddressQuota();
    private final String what;
    private final IntSupplier overall;
    private final IntSupplier perAddress;

    /** Too few are left. To a room, it is one more reason why it cannot have some rules. */
    public static final class Exhausted extends BadRulesException {
        private final Reason reason;

        public Exhausted(Refusal refusal) {
            super(refusal.message());
            reason = refusal.reason();
        }

        public Reason reason() {
            return reason;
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
        String one = full
                ? "The server has as many " + what + " as it allows."
                : "Your address has as many " + what + " as this server allows.";
        String many = count + " more " + what + " would be over the " + (full ? overall : perAddress).getAsInt()
                + " that this server allows" + (full ? "." : " one address.");
        String message = count == 1 ? one + " Try again later." : many + " Ask for fewer, or try again later.";
        return Optional.of(new Refusal(full ? Reason.SERVER_FULL : Reason.RATE_LIMITED, message));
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

    public int taken() {
        return (int) quota.total();
    }

    public int free() {
        return Math.max(0, overall.getAsInt() - taken());
    }

    void release(InetAddress address, int count) {
        quota.add(address, -count);
    }
}
