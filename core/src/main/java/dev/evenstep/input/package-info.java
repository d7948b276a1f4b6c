/**
 * The input log and its way over the wire. Read {@link dev.evenstep.input.InputLog} first. A
 * {@link dev.evenstep.input.SendScheduler} says when a packet goes, a {@link dev.evenstep.input.RedundantInputSender} fills it with all
 * that is unacknowledged, and {@link dev.evenstep.input.InputCodec} writes only what differs from the prediction.
 */
package dev.evenstep.input;
