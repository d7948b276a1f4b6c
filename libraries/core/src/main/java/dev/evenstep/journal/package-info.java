/**
 * What a room stores so that another can carry it on. A {@link JournalWriter}, the class to read first, turns the room's changes into
 * entries for a {@link JournalStore}: a disk, or a backup host. {@link StoredRoom} reads them back. No key, and nothing else of a
 * datagram link, is ever stored.
 */
package dev.evenstep.journal;
