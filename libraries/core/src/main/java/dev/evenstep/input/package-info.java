/**
 * Input, in every mode. Read {@link InputLog} first. A member's {@link LocalInput} samples its controls. A
 * {@link SendScheduler} says when a packet goes, a {@link RedundantInputSender} fills it with all that is
 * unacknowledged, and {@link InputCodec} writes only what differs from the prediction. At the room it waits in a
 * {@link MemberInputBuffer} until the {@link InputSequencer} confirms its row.
 */
package dev.evenstep.input;
