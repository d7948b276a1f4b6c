/** Puts many bots on a server, and measures how they fare. */
package dev.evenstep.cli.load;
