package dev.evenstep.replay;

import dev.evenstep.Bytes;
import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.Setup;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/**
 * The start of a replay that a recovered room can go on from: its whole blocks, as far as they are still true.
 *
 * @param bytes empty if not even the header is sound
 * @param ticks the tick after its last row or view
 * @param views has the versions that the next views are coded against
 */
record ReplayPrefix(Bytes bytes, int ticks, ViewStreamCodec views) {
    /** Leaves out any end, any damage, and whatever is of the ticks from {@code end} on. */
    static ReplayPrefix of(Bytes file, GameInfo game, Setup setup, int end) {
        var in = new ByteArrayInputStream(file.toArray());
        var views = new ViewStreamCodec();
        var rows = new InputCodec(new InputLog(game, setup.seats()));
        int size = 0;
        int ticks = 0;
        try {
            boolean isCurrent = ReplayFraming.readStart(in) == ReplayFraming.VERSION;
            for (var block = ReplayFraming.read(in); isCurrent && block.isPresent(); block = ReplayFraming.read(in)) {
                var content = new ByteReader(block.get().content().toArray());
                int reached = switch (block.get().type()) {
                    case ReplayFraming.HEADER, ReplayFraming.HASH -> ticks;
                    case ReplayFraming.ROWS -> rows.read(content, content.varint(), 0, true);
                    case ReplayFraming.SNAPSHOT, ReplayFraming.VIEWS -> content.varint();
                    default -> Integer.MAX_VALUE;
                };
                if (reached > end) {
                    break;
                } else if (block.get().type() == ReplayFraming.VIEWS) {
                    views.read(content, Limits.PARTS, (tick, part, version) -> {});
                }
                ticks = reached;
                size = file.size() - in.available();
            }
        } catch (IOException | MalformedException e) {
            // The process was killed in the middle of a block, and those before it stand.
        }
        return new ReplayPrefix(file.slice(0, size), ticks, views);
    }
}
