/**
 * The HTTTP gateway: a text protocol through which a script plays {@code blocks}. {@link HtttpGateway}, the class to
 * read first, gives each socket an {@code HtttpConnection}. Its {@code HtttpRequestHandler} plays for the script as a
 * {@code ScriptMember}, which is an ordinary client of the room.
 */
package dev.evenstep.htttp;
