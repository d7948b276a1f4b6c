/** Colours, and the shapes and text that a picture is made of. */
package dev.evenstep.presentation.draw;
