package dev.evenstep.replication.election;

import dev.evenstep.Rules;
import dev.evenstep.Viewable;
import dev.evenstep.state.PartSource;
import java.util.Arrays;

/**
 * An authority's parts as it sends them to a room that lacks the game: first a table of their priorities, with a byte for
 * each part and viewer, and then the parts themselves. A {@link RelayedPartSource} takes them apart again.
 */
public final class AuthorityUpload implements PartSource {
    private final PartSource game;
    private final int viewers;
    private final byte[] scratch;
    private byte[] table = PartSource.NOTHING;
    private int tableTick = -1;

    public AuthorityUpload(PartSource game, Rules rules) {
        this.game = game;
        viewers = rules.memberSeats() + 1;
        scratch = new byte[game.parts() * viewers];
    }

    @Override
    public int tick() {
        return game.tick();
    }

    @Override
    public int parts() {
        return 1 + game.parts();
    }

    @Override
    public byte[] part(int part) {
        if (part > 0) {
            return game.part(part - 1);
        } else if (tableTick != tick()) {
            tableTick = tick();
            for (int i = 0; i < scratch.length; i++) {
                scratch[i] = (byte) game.priority(i / viewers, i % viewers - 1);
            }
            table = Arrays.equals(table, scratch) ? table : scratch.clone();
        }
        return table;
    }

    /** The room needs every part from the same tick, so that none is ever shown under another's table. */
    @Override
    public int priority(int part, int seat) {
        return Viewable.PREDICTED;
    }
}
