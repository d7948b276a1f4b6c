package dev.evenstep.net.host;

import dev.evenstep.lobby.MemoryAccount;
import dev.evenstep.lobby.MemoryAccount.Use;
import dev.evenstep.net.address.AddressQuota;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one budget for all that clients make a server or a hosting player hold, with a share for each address. Rooms,
 * members and connections each have an account in it. Any thread may call it.
 */
public final class MemoryBudget {
    private final AddressQuota held = new AddressQuota();
    private final Supplier<Size> size;

    /** In bytes. */
    public record Size(long total, long perAddress) {
        /** The share that lets one household have a room with the most setup bytes. */
        private static final long USEFUL_SHARE = 64 << 20;

        /** Half of the heap. The rest is for the server's own needs, for copies that last a moment, and for the collector to work in. */
        public static Size ofServer(long heapBytes) {
            return of(heapBytes / 2);
        }

        /** Less, since the host's game shares the heap. */
        public static Size ofHost(long heapBytes) {
            return of(heapBytes / 3);
        }

        /** An address gets a quarter, or in a small budget up to half. */
        public static Size of(long total) {
            return new Size(total, Math.max(total / 4, Math.min(USEFUL_SHARE, total / 2)));
        }
    }

    /** {@code size} is asked for each time, so a change applies at once. */
    public MemoryBudget(Supplier<Size> size) {
        this.size = size;
    }

    public long usedBytes() {
        return held.total();
    }

    public long totalBytes() {
        return size.get().total();
    }

    /** Whether it would take a new room or member from an address that holds nothing. */
    public boolean admitsNewcomers() {
        return usedBytes() < totalBytes() * shareOpenTo(Use.ADMISSION);
    }

    public Account account(InetAddress address) {
        return new Account(address, null);
    }

    /** An account for what no one address has caused. */
    public Account sharedAccount() {
        return new Account(null, null);
    }

    private static double shareOpenTo(Use use) {
        return switch (use) {
            case ADMISSION -> 0.75;
            case MATCH -> 0.9;
            case CONNECTION -> 1;
        };
    }

    /** What one party holds. */
    public final class Account implements MemoryAccount {
        private final @Nullable InetAddress address;
        private final @Nullable Group group;
        private long bytes;

        private Account(@Nullable InetAddress address, @Nullable Group group) {
            this.address = address;
            this.group = group;
        }

        @Override
        public boolean hold(long next, Use use) {
            synchronized (held) {
                if (group != null && !group.enrol(this, next)) {
                    return true;
                }
                long rise = next - bytes;
                bytes = next;
                held.add(address, rise);
                Size most = size.get();
                double share = shareOpenTo(use);
                return rise <= 0
                        || held.isWithin(address, (long) (most.total() * share), (long) (most.perAddress() * share));
            }
        }

        /** As {@link #hold}, for what is not yet in memory: if the budget does not allow it, nothing changes. */
        public boolean reserve(long next, Use use) {
            synchronized (held) {
                long before = bytes;
                boolean allowed = hold(next, use);
                if (!allowed) {
                    hold(before, use);
                }
                return allowed;
            }
        }

        public void release() {
            hold(0, Use.CONNECTION);
        }
    }

    /** The accounts of one room. Closing it releases them all, so that a room which has failed leaks nothing. */
    public final class Group {
        private final Set<Account> open = new HashSet<>();
        private boolean closed;

        public Account account(InetAddress address) {
            return new Account(address, this);
        }

        /** The memory that its accounts hold. */
        public long bytes() {
            synchronized (held) {
                return open.stream().mapToLong(account -> account.bytes).sum();
            }
        }

        /** Notes that an account is to hold {@code bytes}, and returns false if nothing counts any more. */
        private boolean enrol(Account account, long bytes) {
            if (bytes == 0) {
                open.remove(account);
            } else if (!closed) {
                open.add(account);
            }
            return !closed;
        }

        public void close() {
            synchronized (held) {
                List.copyOf(open).forEach(Account::release);
                closed = true;
            }
        }
    }
}
