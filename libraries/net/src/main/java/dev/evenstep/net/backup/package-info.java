/**
 * Keeps rooms' journals at another host, which carries a room on if its own host is lost, or is handed it. A {@link BackupLink}, the class to
 * read first, carries the entries of each {@link BackedUpJournal} to a {@link BackupReceiver}, which keeps them in its host's {@link
 * StandbyRooms}. A cluster's nodes, a fallback server and a guest that is a successor all use it.
 */
package dev.evenstep.net.backup;
