package dev.evenstep.client;

import dev.evenstep.Bytes;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.state.GameException;
import dev.evenstep.view.Stance;
import dev.evenstep.wire.Chunks;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Message;
import dev.evenstep.wire.Message.Cargo;
import dev.evenstep.wire.Message.Chunk;
import dev.evenstep.wire.Message.Claim;
import dev.evenstep.wire.Message.Simulate;
import dev.evenstep.wire.Reader;
import org.jspecify.annotations.Nullable;

/** A member's side of the election: whom it watches, what it claims, and its {@link Reign} while it simulates. */
final class Candidacy<G extends Game> {
    /** Hears what the election means for what the member shows. */
    interface Listener {
        void watching(int member);

        /** What has been shown came from a rival that has lost. */
        void drop();
    }

    private final GameType<G> type;
    private final Setup setup;
    private final Tether tether;
    private final Listener listener;
    private final Chunks chunks = new Chunks();
    private Stance stance;
    private Bytes state = Bytes.EMPTY;
    private @Nullable Reign<G> reign;

    Candidacy(GameType<G> type, Setup setup, Tether tether, Listener listener) {
        this.type = type;
        this.setup = setup;
        this.tether = tether;
        this.listener = listener;
        stance = new Stance(tether.member(), 0, Stance.NOBODY);
    }

    int watched() {
        return stance.watched();
    }

    /** See {@link Netplay#simulate}. */
    void simulate(boolean wanted) {
        if (wanted && !stance.isSimulating()) {
            take(stance.volunteering());
            tether.stream.send(stance.claim(true));
        } else if (!wanted && stance.isSimulating()) {
            resign();
            take(stance.after(stance.claim(false)));
        }
    }

    private void resign() {
        reign = null;
        tether.stream.send(stance.claim(false));
    }

    /** Returns false for a message that is none of its business. */
    boolean receive(Message message) throws Malformed {
        if (message instanceof Claim claim) {
            hear(claim);
        } else if (message instanceof Chunk chunk && chunk.cargo() == Cargo.STATE) {
            state = chunks.add(chunk).orElse(Bytes.EMPTY);
        } else if (message instanceof Simulate order) {
            reign = stance.isSimulating() ? new Reign<>(type, setup, tether, order, state) : null;
            state = Bytes.EMPTY;
        } else {
            return false;
        }
        return true;
    }

    private void hear(Claim claim) {
        Stance.Verdict verdict = stance.judge(claim);
        if (verdict == Stance.Verdict.YIELD) {
            resign();
        } else if (verdict == Stance.Verdict.KEEP) {
            listener.drop();
            tether.stream.send(stance.claim(true));
        }
        take(stance.after(claim));
    }

    private void take(Stance next) {
        boolean changed = next.watched() != stance.watched() && next.watched() != Stance.NOBODY;
        stance = next;
        if (changed) {
            listener.watching(next.watched());
        }
    }

    void receive(int mandate, Reader in) throws Malformed {
        if (reign != null) {
            reign.receive(mandate, in);
        }
    }

    /** It may throw a {@link GameException}. */
    void update(long now) {
        if (reign != null) {
            reign.update(now);
        }
    }
}
