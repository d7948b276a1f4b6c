/** The workload of a public benchmark for entities: bodies that tumble and collide in a sphere. Read {@link Asteroids} first. */
package dev.evenstep.games.asteroids;
