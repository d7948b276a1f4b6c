package dev.evenstep.protocol;

import dev.evenstep.Late;
import dev.evenstep.Rules;

/**
 * The header of the room's packet to a member, in lockstep and rollback. A span of the input log follows for every seat.
 *
 * <pre>
 * varint    run
 * varint    epoch, then the bits HAS_COMMANDS, HAS_CAPTURE, HAS_CHECKSUM_ACK and HAS_SEATS
 * varint[]  seats                              if HAS_SEATS
 * varint    slipTicks
 * varint    captureTick                        if HAS_CAPTURE
 * varint    requiredCommands                   if HAS_COMMANDS
 * varint    firstTick
 * near      receivedTick, from firstTick
 * varint    lateInputs                         under the FILL policy
 * near      checksumAckTick, from firstTick    if HAS_CHECKSUM_ACK
 * </pre>
 */
public final class RoomInputHeader extends InputAck {
    /** The value of an optional field that the packet lacks. */
    public static final int ABSENT = -1;

    private static final int HAS_CHECKSUM_ACK = 1;
    private static final int HAS_CAPTURE = 2;
    private static final int HAS_COMMANDS = 4;
    private static final int FLAG_BITS = 3;

    /** Optional: the member is to keep its state after this many ticks, for the room to ask for. */
    public int captureTick;

    /** The member must ignore the spans unless it has been sent this many commands in this run. */
    public int requiredCommands;

    /** The tick at which every span starts. */
    public int firstTick;

    /** Optional: the tick of the member's latest checksum that the room has. */
    public int checksumAckTick;

    private final boolean hasLateInputs;

    public RoomInputHeader(Late policy) {
        hasLateInputs = policy == Late.FILL;
    }

    public void write(ByteWriter out, int run) {
        int flags = (captureTick == ABSENT ? 0 : HAS_CAPTURE) | (checksumAckTick == ABSENT ? 0 : HAS_CHECKSUM_ACK);
        writeStart(out.varint(run), flags | (requiredCommands == 0 ? 0 : HAS_COMMANDS), FLAG_BITS);
        if (captureTick != ABSENT) {
            out.varint(captureTick);
        }
        if (requiredCommands != 0) {
            out.varint(requiredCommands);
        }
        out.varint(firstTick).near(firstTick, receivedTick);
        if (hasLateInputs) {
            out.varint(lateInputs);
        }
        if (checksumAckTick != ABSENT) {
            out.near(firstTick, checksumAckTick);
        }
    }

    /** Returns false, and reads no further, if the packet is of another run. */
    public boolean read(ByteReader in, int run) throws MalformedException {
        if (in.varint() != run) {
            return false;
        }
        int flags = readStart(in, FLAG_BITS);
        captureTick = (flags & HAS_CAPTURE) == 0 ? ABSENT : in.varint(Rules.NO_LIMIT);
        requiredCommands = (flags & HAS_COMMANDS) == 0 ? 0 : in.varint();
        firstTick = in.varint(Rules.NO_LIMIT);
        receivedTick = in.near(firstTick, Rules.NO_LIMIT);
        lateInputs = hasLateInputs ? in.varint() : 0;
        checksumAckTick = (flags & HAS_CHECKSUM_ACK) == 0 ? ABSENT : in.near(firstTick, Rules.NO_LIMIT);
        return true;
    }
}
