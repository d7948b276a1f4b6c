/** The terminal client: screens, and a way to draw and control each bundled game. */
package dev.evenstep.cli.terminal;
