/** Colours, text and shapes, at any resolution. */
package dev.evenstep.desktop.draw;
