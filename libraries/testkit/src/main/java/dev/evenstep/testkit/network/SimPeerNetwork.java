package dev.evenstep.testkit.network;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Stats;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.testkit.Direction;
import dev.evenstep.transport.DatagramSender;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The machines' addresses, and the wires between them that direct paths take. */
public final class SimPeerNetwork {
    /** Null while the machines cannot reach each other. */
    @Nullable
    public Conditions conditions;

    private final SimulationContext world;
    private final Map<UdpEndpoint, SimTransport> machines = new LinkedHashMap<>();
    private final Map<Path, SimLink> wires = new LinkedHashMap<>();

    private record Path(SimPeerNetwork peerNetwork, UdpEndpoint from, UdpEndpoint to) implements DatagramSender {
        @Override
        public void send(byte[] datagram, int length) {
            peerNetwork.send(this, datagram, length);
        }

        @Override
        public Optional<UdpEndpoint> endpoint() {
            return Optional.of(to);
        }
    }

    SimPeerNetwork(SimulationContext world) {
        this.world = world;
    }

    /** Gives a machine an address that none has had. */
    UdpEndpoint add(SimTransport machine) {
        var endpoint = new UdpEndpoint(
                Bytes.of(new byte[] {(byte) 198, 51, 100, (byte) machines.size()}), 40_000 + machines.size());
        machines.put(endpoint, machine);
        return endpoint;
    }

    DatagramSender path(SimTransport from, UdpEndpoint to) {
        return new Path(this, from.endpoint(), to);
    }

    /** The wire from one machine to another, where they are now. */
    public SimLink wire(SimTransport from, SimTransport to) {
        return wire(new Path(this, from.endpoint(), to.endpoint()));
    }

    private SimLink wire(Path path) {
        return wires.computeIfAbsent(
                path,
                unused -> new SimLink(world, way(path), List.of(), conditions, datagram -> deliver(path, datagram)));
    }

    /** Up is from the machine that was added first, so each end of a link keeps its direction when its address changes. */
    private Direction way(Path path) {
        List<SimTransport> order = List.copyOf(machines.values());
        return order.indexOf(machine(path.from)) < order.indexOf(machine(path.to)) ? Direction.UP : Direction.DOWN;
    }

    private void send(Path path, byte[] datagram, int length) {
        if (conditions != null && machines.containsKey(path.to)) {
            wire(path).send(datagram, length);
        }
    }

    private void deliver(Path path, SimLink.Datagram datagram) {
        SimTransport from = machine(path.from);
        SimTransport to = machine(path.to);
        if (from.up.passesDatagrams()
                && to.down.passesDatagrams()
                && world.now() >= Math.max(from.directCutUntil, to.directCutUntil)
                && from.endpoint().equals(path.from)
                && to.endpoint().equals(path.to)) {
            to.arrived(new Path(this, path.to, path.from), datagram);
        }
    }

    private SimTransport machine(UdpEndpoint endpoint) {
        return requireNonNull(machines.get(endpoint));
    }

    /** Adds a machine's direct traffic to what it has had {@code withRoom}. */
    Stats.Traffic traffic(SimTransport machine, Stats.Traffic withRoom) {
        long bytes = withRoom.sentBytes();
        long packets = withRoom.sentPackets();
        long received = withRoom.receivedBytes();
        for (Map.Entry<Path, SimLink> entry : wires.entrySet()) {
            if (machine(entry.getKey().from) == machine) {
                bytes += entry.getValue().sent().sentBytes();
                packets += entry.getValue().sent().sentPackets();
            } else if (machine(entry.getKey().to) == machine) {
                received += entry.getValue().deliveredBytes();
            }
        }
        return new Stats.Traffic(bytes, packets, received);
    }
}
