/** The HTTTP door: a text protocol through which a script plays {@code blocks} as an ordinary member of a room. */
package dev.evenstep.server.htttp;
