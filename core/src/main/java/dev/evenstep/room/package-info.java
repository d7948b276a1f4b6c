/** The room: its members, its lobby, and the sequencer that alone confirms rows. It needs no game code. */
package dev.evenstep.room;
