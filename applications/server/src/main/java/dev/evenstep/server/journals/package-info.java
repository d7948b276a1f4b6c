/** Keeps each room's journal in a file, from which a server that is started again recovers it. Read {@link JournalFolder} first. */
package dev.evenstep.server.journals;
