package dev.evenstep.client;

import dev.evenstep.Limits;
import dev.evenstep.Lobby;
import dev.evenstep.Mode;
import dev.evenstep.link.DataPath;
import dev.evenstep.link.Link;
import dev.evenstep.log.Log;
import dev.evenstep.room.Budget;
import dev.evenstep.wire.Line;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message.Introduction;
import dev.evenstep.wire.Nanos;
import dev.evenstep.wire.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** A member's direct paths. Other members are not trusted: nothing that comes by one can do more than cause a rollback. */
final class Shortcuts {
    /** Takes a payload of cells after its first field, which names the match. */
    @FunctionalInterface
    interface Listener {
        void cells(int match, int heldSeats, Reader in) throws Malformed;
    }

    private final List<Shortcut> all = new ArrayList<>();
    /** Probes go wherever the room says, and a player may be running that. */
    private final Budget punches = new Budget();

    private final Transport transport;
    private final Listener listener;
    private boolean useful;

    Shortcuts(Transport transport, Listener listener) {
        this.transport = transport;
        this.listener = listener;
    }

    /** Replaces any earlier path to that member. Call {@link #follow} next. */
    void open(Introduction introduction, long now) {
        all.removeIf(shortcut -> shortcut.member == introduction.member());
        all.add(new Shortcut(introduction, transport));
        punch(all.get(all.size() - 1), now);
    }

    /** Tries again where no path is open. The other end must do so at about the same time. */
    void retry(long now) {
        all.stream().filter(shortcut -> !shortcut.isOpen(now)).forEach(shortcut -> punch(shortcut, now));
    }

    private void punch(Shortcut shortcut, long now) {
        if (punches.take(1, 2 * Limits.LOG_SEATS, 0.1, now)) {
            shortcut.punch.start();
        }
    }

    /** Whether this member has a seat in a rollback room. */
    boolean isUseful() {
        return useful;
    }

    void follow(Lobby lobby, int self) {
        useful = lobby.rules().mode() == Mode.ROLLBACK
                && lobby.member(self).filter(me -> !me.isSpectator()).isPresent();
        all.removeIf(shortcut -> lobby.member(shortcut.member).isEmpty());
        for (Shortcut shortcut : all) {
            Lobby.Member other = lobby.member(shortcut.member).orElseThrow();
            shortcut.seats = useful ? Log.mask(other.seats()) : 0;
            shortcut.pingMillis = other.pingMillis();
        }
    }

    void update(Link toRoom, Line room, long now) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).update(toRoom.roundTrip().nanos() / Nanos.MILLI, room, now);
        }
    }

    /** Returns whether the datagram was authentic and fresh. */
    boolean receive(DataPath from, byte[] datagram, int length, long now) {
        for (int i = 0; i < all.size(); i++) {
            Shortcut shortcut = all.get(i);
            Reader in = shortcut.link.open(from, datagram, length, now);
            if (in != null) {
                read(shortcut, from, in, now);
                return true;
            }
        }
        return false;
    }

    private void read(Shortcut shortcut, DataPath from, Reader in, long now) {
        try {
            int match = in.remaining() == 0 ? -1 : in.varint();
            if (match == 0) {
                shortcut.probed(from, in, now);
            } else if (match > 0) {
                listener.cells(match, shortcut.seats, in);
            }
        } catch (Malformed e) {
            // It counts as lost.
        }
    }

    /** Sends the latest of {@code input} on each path that is in use. */
    void send(int match, OwnInput<?> input, long now) {
        for (int i = 0; i < all.size() && input.mask() != 0; i++) {
            Shortcut shortcut = all.get(i);
            if (shortcut.isUsed()) {
                input.writeLatest(shortcut.link.begin(now).varint(match));
                shortcut.send(now);
            }
        }
    }

    boolean isAnyUsed() {
        return all.stream().anyMatch(Shortcut::isUsed);
    }

    /** The round trip to {@code member}, if a path to it is in use. */
    OptionalDouble rttMillis(int member) {
        return all.stream()
                .filter(shortcut -> shortcut.member == member && shortcut.isUsed())
                .mapToDouble(Shortcut::rttMillis)
                .findFirst();
    }
}
