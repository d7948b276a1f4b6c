/** How each game looks, sounds and is played. */
package dev.evenstep.presentation.games;
