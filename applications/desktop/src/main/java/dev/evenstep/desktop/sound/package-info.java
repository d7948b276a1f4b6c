/** Plays the synthesised sounds through libGDX. */
package dev.evenstep.desktop.sound;
