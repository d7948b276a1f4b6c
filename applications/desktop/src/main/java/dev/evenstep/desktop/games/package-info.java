/** How each game looks and is played in the window. */
package dev.evenstep.desktop.games;
