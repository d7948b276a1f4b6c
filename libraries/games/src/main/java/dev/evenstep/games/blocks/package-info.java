/** The falling-block game. Start at {@link dev.evenstep.games.blocks.Blocks}. */
package dev.evenstep.games.blocks;
