/**
 * The simulated machines and links. {@link VirtualTimeScheduler}, the class to read first, runs every event. A member's
 * {@link SimTransport} reaches the {@link RoomDriver} over a {@link SimLink} each way, which delays, drops and
 * reorders.
 */
package dev.evenstep.testkit.network;
