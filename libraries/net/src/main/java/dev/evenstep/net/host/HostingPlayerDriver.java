package dev.evenstep.net.host;

import dev.evenstep.Bytes;
import dev.evenstep.Stats;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.protocol.ControlChannel;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message.Redirect;
import dev.evenstep.protocol.UdpEndpoint;
import dev.evenstep.transport.ClientIoDriver;
import dev.evenstep.transport.DatagramSender;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Drives a hosting player's client: to the room in its own process, and as a guest's once that room has gone on at its backup. */
final class HostingPlayerDriver implements ClientIoDriver {
    private final ClientIoDriver local;
    private final Function<ServerAddress, ClientIoDriver> asGuestAt;

    private ClientIoDriver current;

    HostingPlayerDriver(ClientIoDriver local, Function<ServerAddress, ClientIoDriver> asGuestAt) {
        this.local = local;
        this.asGuestAt = asGuestAt;
        current = local;
    }

    @Override
    public void redirect(Redirect to) throws MalformedException {
        if (current == local) {
            current = asGuestAt.apply(ServerAddress.parse(to.address()));
        } else {
            current.redirect(to);
        }
    }

    @Override
    public void close() {
        Stream.of(current, local).distinct().forEach(ClientIoDriver::close);
    }

    @Override
    public void awaitClosed() {
        Stream.of(current, local).distinct().forEach(ClientIoDriver::awaitClosed);
    }

    @Override
    public ControlChannel dial() {
        return current.dial();
    }

    @Override
    public Optional<ControlChannel> dialBackup(String address) {
        return current.dialBackup(address);
    }

    @Override
    public void preconnect(String address) {
        current.preconnect(address);
    }

    @Override
    public void admitted() {
        current.admitted();
    }

    @Override
    public Bytes token() {
        return current.token();
    }

    @Override
    public boolean hostsRoom() {
        return current.hostsRoom();
    }

    @Override
    public Optional<Datagrams> datagrams() {
        return current.datagrams();
    }

    @Override
    public List<UdpEndpoint> endpoints() {
        return current.endpoints();
    }

    @Override
    public Optional<DatagramSender> pathTo(UdpEndpoint endpoint) {
        return current.pathTo(endpoint);
    }

    @Override
    public long poll(Inbox inbox) {
        return current.poll(inbox);
    }

    @Override
    public long now() {
        return current.now();
    }

    @Override
    public Stats.Traffic traffic() {
        return current.traffic();
    }

    @Override
    public Optional<String> saveReport(String name, Bytes content) {
        return current.saveReport(name, content);
    }
}
