/** What {@code check --web} does: it compiles a game with TeaVM, and has headless browsers repeat the matches that the JVM played. */
package dev.evenstep.browsercheck;
