/** Sounds, synthesised in code. */
package dev.evenstep.desktop.sound;
