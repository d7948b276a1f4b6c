/**
 * The lifecycle that every mode shares. Read {@link Match} first: it is the room's side, with a
 * {@link MatchParticipant} for each member. {@link MatchSession} is a member's side, and tells the game what happens
 * through an {@link EventQueue}. The packages {@code rollback} and {@code replication} extend all three.
 */
package dev.evenstep.match;
