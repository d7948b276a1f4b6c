/** The bomb-laying arena game. Start at {@link dev.evenstep.games.bomber.Bomber}. */
package dev.evenstep.games.bomber;
