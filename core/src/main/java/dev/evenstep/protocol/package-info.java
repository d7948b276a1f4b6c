/**
 * The control messages of docs/protocol.md, and the bounded reader and writer that every codec uses. Read
 * {@link dev.evenstep.protocol.Message} first, and then {@link dev.evenstep.protocol.MessageCodec}. Data that is too large for one
 * message goes as a {@link dev.evenstep.protocol.ChunkedTransfer}.
 */
package dev.evenstep.protocol;
