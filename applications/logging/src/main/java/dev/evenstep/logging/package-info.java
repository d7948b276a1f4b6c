/** Logging that never makes a caller wait, and the daemon that keeps the files. */
package dev.evenstep.logging;
