/**
 * The dedicated server: many rooms behind one port. {@link Server}, the class to read first, wires the packages below
 * it. A connection passes through {@code admission} to one of the {@code rooms}, or is sent on to another node of the
 * {@code cluster}.
 */
package dev.evenstep.server;
