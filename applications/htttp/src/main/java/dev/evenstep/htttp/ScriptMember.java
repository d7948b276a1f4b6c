package dev.evenstep.htttp;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.InputWriter;
import dev.evenstep.Lobby;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Refusal;
import dev.evenstep.RoomCode;
import dev.evenstep.Transport;
import dev.evenstep.client.Client;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.net.netty.ProcessClock;
import dev.evenstep.net.store.SeatToken;
import dev.evenstep.replay.HistoryListener;
import dev.evenstep.transport.CustomTransportDriver;
import dev.evenstep.transport.ReceiveQueue;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The member that a connection is: an ordinary client, always ready, whose keys are the connection's requests. */
final class ScriptMember implements Events {
    final RoomCode room;
    final Netplay<Blocks> net;
    final ActionQueue keys = new ActionQueue();

    private String id = "";
    private int readyFor = -1;
    private @Nullable Refusal refused;
    private boolean began;

    ScriptMember(RoomCode room, Options options, Transport server) {
        this.room = room;
        // Nobody who only connects may make the server write files.
        var driver = new CustomTransportDriver(
                server, new ReceiveQueue(ProcessClock::now), SeatToken.random(), (name, report) -> Optional.empty());
        net = new Client<>(Blocks.TYPE, room, keys, options.events(this), driver, HistoryListener.NONE);
    }

    /** The member's id in its room; empty until it is let in. */
    String id() {
        return id;
    }

    boolean wasAdmitted() {
        return !id.isEmpty();
    }

    boolean isOut() {
        return net.phase() == Netplay.Phase.CLOSED;
    }

    void update() {
        net.update();
        if (id.isEmpty()) {
            id = net.me().map(me -> String.valueOf(me.id())).orElse("");
        }
        began |= net.phase().isInMatch();
        keys.stepped(net.tick());
        int version = net.lobby().map(Lobby::version).orElse(readyFor);
        if (net.phase() == Netplay.Phase.LOBBY && version != readyFor) {
            readyFor = version;
            net.ready(true);
        }
    }

    /** Queues an action for the next tick, and returns its number. */
    long act(Consumer<InputWriter> action) {
        if (net.phase() != Netplay.Phase.PLAYING || net.seats().isEmpty()) {
            throw new RequestRejection(
                    409, "not-playing", "This player is in no running match. Wait for the phase 'playing'.");
        } else if (!net.game().board(net.seats().get(0)).isAlive()) {
            throw new RequestRejection(409, "knocked-out", "This player is out of the match. Wait for the next.");
        }
        return keys.add(action);
    }

    /** Whether waiting could not improve the room's answer to a start. */
    boolean mayAskToStart() {
        return !net.isOwner() || net.lobby().filter(Lobby::allReady).isPresent();
    }

    void start() {
        refused = null;
        began = false;
        net.start();
    }

    /** Whether the latest {@link #start} has worked; it throws a {@link RequestRejection} once it has failed. */
    boolean hasStarted() {
        Refusal why = net.refusal().orElse(refused);
        if (why != null) {
            throw RequestRejection.of(why);
        }
        return began;
    }

    @Override
    public void refused(Refusal refusal) {
        refused = refusal;
    }

    @Override
    public void ended(Ending ending) {
        began = true;
        keys.clear();
    }
}
