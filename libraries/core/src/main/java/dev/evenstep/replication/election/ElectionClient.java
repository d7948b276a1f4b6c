package dev.evenstep.replication.election;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.input.Command;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ChunkedTransfer;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.Message;
import dev.evenstep.protocol.Message.AuthorityClaim;
import dev.evenstep.protocol.Message.Chunk;
import dev.evenstep.protocol.Message.GrantLease;
import dev.evenstep.protocol.Message.TransferKind;
import dev.evenstep.state.GameException;
import dev.evenstep.time.TokenBucket;
import dev.evenstep.transport.RoomConnection;
import org.jspecify.annotations.Nullable;

/** A member's side of the election: whom it watches, what it claims, and its {@link ElectedSimulation} while it simulates. */
public final class ElectionClient<G extends Game> {
    /** Hears what the election means for what the member shows. */
    public interface Listener {
        void onNewAuthority(int memberId);

        /** What has been shown came from a rival that has lost. */
        void onRivalLost();
    }

    private final GameType<G> type;
    private final Setup setup;
    private final RoomConnection connection;
    private final Listener listener;
    private final ChunkedTransfer chunks = new ChunkedTransfer();
    private ElectionState electionState;
    private Bytes state = Bytes.EMPTY;
    private final TokenBucket claims = new TokenBucket();
    private @Nullable Boolean deferredWish;
    private @Nullable ElectedSimulation<G> simulation;

    public ElectionClient(GameType<G> type, Setup setup, RoomConnection connection, Listener listener) {
        this.type = type;
        this.setup = setup;
        this.connection = connection;
        this.listener = listener;
        electionState = new ElectionState(connection.memberId(), 0, ElectionState.NOBODY);
    }

    public int watched() {
        return electionState.watched();
    }

    /** See {@link dev.evenstep.Netplay#simulate}. */
    public void simulate(boolean wanted) {
        // A claim cannot wait behind the user's other requests, so calls that come too fast are merged instead.
        deferredWish = null;
        if (wanted != electionState.isSimulating() && !claims.tryConsume(1, 4, 2, connection.now())) {
            deferredWish = wanted;
        } else if (wanted && !electionState.isSimulating()) {
            moveTo(electionState.volunteering());
            connection.stream().send(electionState.claim(true));
        } else if (!wanted && electionState.isSimulating()) {
            resign();
            moveTo(electionState.after(electionState.claim(false)));
        }
    }

    private void resign() {
        simulation = null;
        connection.stream().send(electionState.claim(false));
    }

    /** Returns false for a message that is no part of the election. */
    public boolean receive(Message message) throws MalformedException {
        if (message instanceof AuthorityClaim claim) {
            onClaim(claim);
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.STATE) {
            state = chunks.add(chunk).orElse(Bytes.EMPTY);
        } else if (message instanceof Chunk chunk && chunk.transferKind() == TransferKind.COMMAND) {
            Bytes packed = chunks.add(chunk).orElse(null);
            if (packed != null && simulation != null) {
                simulation.receive(new Command(chunk.key(), packed));
            }
        } else if (message instanceof GrantLease grant) {
            boolean wanted = electionState.isSimulating();
            simulation = wanted ? new ElectedSimulation<>(type, setup, connection, grant, state) : null;
            state = Bytes.EMPTY;
        } else {
            return false;
        }
        return true;
    }

    private void onClaim(AuthorityClaim claim) {
        ElectionState.Verdict verdict = electionState.evaluate(claim);
        if (verdict == ElectionState.Verdict.YIELD) {
            resign();
        } else if (verdict == ElectionState.Verdict.KEEP) {
            listener.onRivalLost();
            connection.stream().send(electionState.claim(true));
        }
        moveTo(electionState.after(claim));
    }

    private void moveTo(ElectionState next) {
        boolean changed = next.watched() != electionState.watched() && next.watched() != ElectionState.NOBODY;
        electionState = next;
        if (changed) {
            listener.onNewAuthority(next.watched());
        }
    }

    public void receive(int lease, ByteReader in) throws MalformedException {
        if (simulation != null) {
            simulation.receive(lease, in);
        }
    }

    /** It may throw a {@link GameException}. */
    public void update(long now) {
        if (deferredWish != null) {
            simulate(deferredWish);
        }
        if (simulation != null) {
            simulation.update(now);
        }
    }
}
