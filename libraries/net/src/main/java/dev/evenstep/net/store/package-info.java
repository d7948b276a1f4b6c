/**
 * The files in a {@link dev.evenstep.net.Home}, which only their owner may read. Read {@link HomeFile} first. A
 * {@link SeatToken} is kept in a {@link TokenFile}, so that a restarted game takes its seat again.
 */
package dev.evenstep.net.store;
