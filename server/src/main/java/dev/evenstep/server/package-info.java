/** The dedicated server: many rooms behind one port. */
package dev.evenstep.server;
