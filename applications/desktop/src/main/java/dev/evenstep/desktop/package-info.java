/** The libGDX client: its window, and the screens in it. */
package dev.evenstep.desktop;
