package dev.evenstep.state;

import dev.evenstep.Limits;
import dev.evenstep.entity.EntityLayout;
import dev.evenstep.entity.EntityStore;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;

/**
 * Views and replays carry a {@link dev.evenstep.Viewable}'s fixed parts and its entities alike, as numbered parts. An entity's number is
 * {@link Limits#PARTS} more than its id, and an empty version of it is its removal. Only the coding of a difference tells the two apart.
 */
public final class PartNumbers {
    /** The most that the versions of one member's parts may come to. */
    public static final int MAX_BYTES = Limits.VIEW_BYTES + Limits.SEEN_ENTITY_BYTES;

    private PartNumbers() {}

    public static boolean isEntity(int part) {
        return part >= Limits.PARTS;
    }

    public static boolean isRemoval(int part, byte[] version) {
        return isEntity(part) && version.length == 0;
    }

    public static int ofEntity(int id) {
        return Limits.PARTS + id;
    }

    public static int entityId(int part) {
        return part - Limits.PARTS;
    }

    /** Throws unless it is an entity's, or one of that many {@code fixedParts}. */
    public static int check(int part, int fixedParts) throws MalformedException {
        if (part >= fixedParts && (!isEntity(part) || entityId(part) > EntityStore.MAX_ID)) {
            throw new MalformedException("a part that the game does not have");
        }
        return part;
    }

    public static void writeDelta(ByteWriter out, int part, byte[] baseline, byte[] version) {
        if (isEntity(part)) {
            WordDeltaCodec.write(out, baseline, version);
        } else {
            DeltaCodec.write(out, baseline, version);
        }
    }

    /** Turns a baseline of the right length into the version itself. */
    public static byte[] applyDelta(ByteReader in, int part, byte[] bytes) throws MalformedException {
        if (!isEntity(part)) {
            return DeltaCodec.apply(in, bytes);
        } else if (bytes.length % Integer.BYTES != 0 || bytes.length > 2 * EntityLayout.MAX_BYTES) {
            throw new MalformedException("an entity of a size that none has");
        }
        return WordDeltaCodec.apply(in, bytes);
    }
}
