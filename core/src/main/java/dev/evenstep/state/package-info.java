/**
 * The one boundary through which the engine calls a game's code. Read {@link dev.evenstep.state.GameCallGuard} first. The
 * package depends on no other, so that the API's own classes can use it too.
 */
package dev.evenstep.state;
