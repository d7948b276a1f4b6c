/** Draws text and shapes with OpenGL, at any resolution. */
package dev.evenstep.desktop.draw;
