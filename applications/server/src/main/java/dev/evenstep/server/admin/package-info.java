/**
 * What an operator asks of a running server. An {@link AdminClient} calls the {@link AdminSocket}, and
 * {@link AdminCommands}, the class to read first, carries the call out.
 */
package dev.evenstep.server.admin;
