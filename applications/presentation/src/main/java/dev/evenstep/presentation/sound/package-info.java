/** Sounds, synthesised in code. */
package dev.evenstep.presentation.sound;
