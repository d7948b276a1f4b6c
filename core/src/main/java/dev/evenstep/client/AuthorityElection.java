package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.GrantLease;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.replication.ElectionState;
import dev.evenstep.state.GameException;
import org.jspecify.annotations.Nullable;

/** A member's side of the election: whom it watches, what it claims, and its {@link ElectedSimulation} while it simulates. */
final class AuthorityElection<G extends Game> {
    /** Hears what the election means for what the member shows. */
    interface Listener {
        void watching(int member);

        /** What has been shown came from a rival that has lost. */
        void drop();
    }

    private final GameType<G> type;
    private final Setup setup;
    private final RoomConnection roomConnection;
    private final Listener listener;
    private final ChunkedTransfer chunks = new ChunkedTransfer();
    private ElectionState electionState;
    private Bytes state = Bytes.EMPTY;
    private @Nullable ElectedSimulation<G> simulation;

    AuthorityElection(GameType<G> type, Setup setup, RoomConnection roomConnection, Listener listener) {
        this.type = type;
        this.setup = setup;
        this.roomConnection = roomConnection;
        this.listener = listener;
        electionState = new ElectionState(roomConnection.member(), 0, ElectionState.NOBODY);
    }

    int watched() {
        return electionState.watched();
    }

    /** See {@link Netplay#simulate}. */
    void simulate(boolean wanted) {
        if (wanted && !electionState.isSimulating()) {
            take(electionState.volunteering());
            roomConnection.stream.send(electionState.claim(true));
        } else if (!wanted && electionState.isSimulating()) {
            resign();
            take(electionState.after(electionState.claim(false)));
        }
    }

    private void resign() {
        simulation = null;
        roomConnection.stream.send(electionState.claim(false));
    }

    /** Returns false for a message that is none of its business. */
    boolean receive(Message message) throws MalformedException {
        if (message instanceof AuthorityClaim claim) {
            hear(claim);
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.STATE) {
            state = chunks.add(chunk).orElse(Bytes.EMPTY);
        } else if (message instanceof GrantLease order) {
            simulation = electionState.isSimulating()
                    ? new ElectedSimulation<>(type, setup, roomConnection, order, state)
                    : null;
            state = Bytes.EMPTY;
        } else {
            return false;
        }
        return true;
    }

    private void hear(AuthorityClaim claim) {
        ElectionState.Verdict verdict = electionState.evaluate(claim);
        if (verdict == ElectionState.Verdict.YIELD) {
            resign();
        } else if (verdict == ElectionState.Verdict.KEEP) {
            listener.drop();
            roomConnection.stream.send(electionState.claim(true));
        }
        take(electionState.after(claim));
    }

    private void take(ElectionState next) {
        boolean changed = next.watched() != electionState.watched() && next.watched() != ElectionState.NOBODY;
        electionState = next;
        if (changed) {
            listener.watching(next.watched());
        }
    }

    void receive(int lease, ByteReader in) throws MalformedException {
        if (simulation != null) {
            simulation.receive(lease, in);
        }
    }

    /** It may throw a {@link GameException}. */
    void update(long now) {
        if (simulation != null) {
            simulation.update(now);
        }
    }
}
