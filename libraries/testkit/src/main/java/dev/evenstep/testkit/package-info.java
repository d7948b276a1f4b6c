/**
 * Plays a game on a simulated network, in virtual time and from one seed, through the real engine. Start with
 * {@link dev.evenstep.testkit.Simulation#of}.
 */
package dev.evenstep.testkit;
