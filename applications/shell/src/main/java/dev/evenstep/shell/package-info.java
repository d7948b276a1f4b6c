/** The operator's shell: administers the server, starts daemons and runs programs. */
package dev.evenstep.shell;
