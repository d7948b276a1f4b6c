/** Bounded codecs, and the control messages of docs/protocol.md. */
package dev.evenstep.wire;
