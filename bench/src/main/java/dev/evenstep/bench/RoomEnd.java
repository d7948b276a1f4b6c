package dev.evenstep.bench;

import dev.evenstep.Dice;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.RoomCode;
import dev.evenstep.Rules;
import dev.evenstep.lobby.AuthResult;
import dev.evenstep.lobby.RoomEnvironment;
import dev.evenstep.net.trust.AesGcmPacketCipher;
import dev.evenstep.room.ControlConnection;
import dev.evenstep.room.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A real room that is handed its turns, live or from a {@link Recording}. Its keys are the same each time. */
final class RoomEnd {
    static final RoomCode CODE = new RoomCode("K7QM2");

    /** The room is woken, by its timer or by what a player has sent. */
    record Turn(long nanos, int player, @Nullable Arrival arrival) {}

    final List<CountingSender> outlets;

    private final Room room;
    private final List<ControlConnection> connections = new ArrayList<>();

    RoomEnd(GameType<?> type, Rules rules, List<CountingSender> outlets) {
        this.outlets = outlets;
        room = new Room(
                CODE, type.info(), rules, new Dice(0)::nextLong, AesGcmPacketCipher::new, new RoomEnvironment() {
                    @Override
                    public Optional<GameType<?>> game() {
                        return rules.mode() == Mode.AUTHORITATIVE ? Optional.of(type) : Optional.empty();
                    }

                    /** The rules have the seed, so that a playback is of the same match. */
                    @Override
                    public void check(Rules rules) {}
                });
        outlets.forEach(outlet ->
                connections.add(room.connect(outlet, connections.isEmpty() ? AuthResult.LOCAL : AuthResult.ANYONE)));
    }

    /** Returns when the room wants its next turn. */
    long run(Turn turn) {
        Arrival arrival = turn.arrival;
        if (arrival != null && arrival.isDatagram()) {
            room.receive(outlets.get(turn.player), arrival.bytes(), arrival.bytes().length, turn.nanos);
        } else if (arrival != null) {
            room.receive(connections.get(turn.player), arrival.bytes(), turn.nanos);
        }
        return room.advance(turn.nanos);
    }
}
