/** Football on a physics engine. Start at {@link dev.evenstep.games.football.Football}. */
package dev.evenstep.games.football;
