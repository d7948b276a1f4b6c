package dev.evenstep.net.lan;

import dev.evenstep.net.netty.FailureText;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.netty.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.jmdns.ServiceInfo;
import javax.jmdns.impl.DNSEntry;
import javax.jmdns.impl.DNSRecord;
import javax.jmdns.impl.JmDNSImpl;

/** A JmDNS on each of the local networks that an address is on. */
final class JmDnsInstances {
    /** The obstacle when this class cannot be loaded. */
    static final String MISSING = "this program was built without the library org.jmdns:jmdns.";

    private final Map<Subnet, JmDNSImpl> all = new LinkedHashMap<>();
    private Optional<String> obstacle;

    /** What is done on each network. */
    @FunctionalInterface
    interface Use {
        void on(Subnet subnet, JmDNSImpl dns) throws IOException;
    }

    JmDnsInstances(InetAddress bound, Use use) {
        obstacle = Optional.of(Subnet.whyNone(bound));
        for (Subnet subnet : Subnet.of(bound)) {
            try {
                // A name that clashes with no other, and does not give away the machine's.
                String name = String.format("evenstep-%016x", new SecureRandom().nextLong());
                // For an address without a name JmDNS asks the DNS, which takes ten seconds where there is none.
                var dns = new JmDNSImpl(
                        InetAddress.getByAddress(name, subnet.address().getAddress()), name);
                all.put(subnet, dns);
                use.on(subnet, dns);
                obstacle = Optional.empty();
            } catch (IOException e) {
                obstacle = obstacle.map(earlier -> "the mDNS port could not be used (" + FailureText.of(e) + ").");
            }
        }
    }

    /** Why no network could be used, as the end of a sentence. */
    Optional<String> obstacle() {
        return obstacle;
    }

    /**
     * Gives each room's TXT record that has been heard, and the names of those that have since said goodbye. JmDNS's
     * listeners may get a service without that record, and hear of a goodbye up to ten seconds late.
     */
    void heard(BiConsumer<Subnet, ServiceInfo> present, Consumer<String> gone) {
        all.forEach((subnet, dns) -> {
            for (DNSEntry entry : dns.getCache().allValues()) {
                if (entry instanceof DNSRecord.Text text && text.getKey().endsWith("." + RoomAnnouncement.TYPE)) {
                    if (text.isExpired(System.currentTimeMillis())) {
                        gone.accept(text.getServiceInfo().getName());
                    } else {
                        present.accept(subnet, text.getServiceInfo());
                    }
                }
            }
        });
    }

    /** JmDNS keeps all that it hears, for as long as the sender says. */
    void forgetOthers() {
        for (JmDNSImpl dns : all.values()) {
            dns.getCache().clear();
            dns.getServiceTypes().keySet().retainAll(Set.of(RoomAnnouncement.TYPE));
        }
    }

    /** JmDNS says goodbye at once, and then takes seconds to repeat it. That goes on after {@code limit}. */
    void close(Duration limit) {
        long deadline = ProcessClock.now() + limit.toNanos();
        List<Thread> closers = all.values().stream()
                .map(dns -> Threads.daemon("evenstep-lan-goodbye", dns::close))
                .toList();
        closers.forEach(Thread::start);
        closers.forEach(closer -> Threads.awaitEnd(closer, Duration.ofNanos(deadline - ProcessClock.now())));
    }
}
