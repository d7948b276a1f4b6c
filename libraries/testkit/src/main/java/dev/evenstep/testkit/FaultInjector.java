package dev.evenstep.testkit;

import dev.evenstep.testkit.Faults.Action;
import dev.evenstep.testkit.Faults.Fault;
import dev.evenstep.testkit.network.LinkFaults;
import dev.evenstep.testkit.network.SimLink;
import dev.evenstep.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out a fault script: it counts the datagrams that each line covers, and says what becomes of each. */
final class FaultInjector implements LinkFaults {
    private final List<Fault> faults;
    private final long[] counts;
    private final @Nullable Runnable[] held;
    private long countFrom = Nanos.NEVER;
    private long origin = Nanos.NEVER;
    private boolean stopped;

    FaultInjector(Faults script) {
        faults = script.list();
        counts = new long[faults.size()];
        held = new Runnable[faults.size()];
    }

    /** A match has its first input sent at {@code countFrom} and its tick 0 at {@code origin}. Only the first counts. */
    void begin(long countFrom, long origin) {
        this.countFrom = Math.min(this.countFrom, countFrom);
        this.origin = Math.min(this.origin, origin);
    }

    /** The lines that name a send or a time which has not come. */
    List<ScriptLine> unused(long now) {
        return IntStream.range(0, faults.size())
                .filter(i -> (faults.get(i).action() == Action.OUTAGE ? now - origin : counts[i])
                        < faults.get(i).first())
                .mapToObj(i -> faults.get(i).line())
                .toList();
    }

    void stop() {
        stopped = true;
    }

    @Override
    public boolean isOut(List<Integer> seats, Direction way, long now) {
        for (Fault fault : faults) {
            if (fault.action() == Action.OUTAGE
                    && fault.scope().covers(seats, way)
                    && now - origin >= fault.first()
                    && now - origin < fault.last()) {
                return !stopped;
            }
        }
        return false;
    }

    @Override
    public void send(SimLink wire, byte[] datagram, long now) {
        Runnable fate = () -> wire.carry(datagram, 1);
        var released = new ArrayList<Runnable>(0);
        for (int i = 0; i < faults.size() && now >= countFrom && !stopped; i++) {
            Fault fault = faults.get(i);
            if (fault.action() == Action.OUTAGE || !fault.scope().covers(wire.seats(), wire.direction())) {
                continue;
            }
            long send = ++counts[i];
            Runnable waiting = held[i];
            if (fault.action() == Action.HOLD && send == fault.first()) {
                held[i] = fate;
                fate = () -> {};
            } else if (send == fault.last() && waiting != null) {
                released.add(waiting);
            } else if (fault.action() != Action.HOLD && send >= fault.first() && send <= fault.last()) {
                fate = switch (fault.action()) {
                    case DUPLICATE -> () -> wire.carry(datagram, 2);
                    case CORRUPT -> () -> wire.inject(wire.damaged(datagram));
                    default -> () -> {};
                };
            }
        }
        fate.run();
        released.forEach(Runnable::run);
    }
}
