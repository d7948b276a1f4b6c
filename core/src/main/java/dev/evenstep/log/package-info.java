/** The log of a match in memory, and the way in which its cells cross the network. */
package dev.evenstep.log;
