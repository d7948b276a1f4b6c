/** The {@code evenstep} command. */
package dev.evenstep.cli;
