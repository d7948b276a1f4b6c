/**
 * What a game developer writes against. Implement {@link dev.evenstep.Game}, describe it with a
 * {@link dev.evenstep.GameType}, and drive a {@link dev.evenstep.Netplay} from the render loop.
 */
package dev.evenstep;
