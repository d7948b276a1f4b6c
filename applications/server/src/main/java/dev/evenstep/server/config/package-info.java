/**
 * The configuration file. Read {@link Setting} first, which lists every key. A {@link Config} holds the checked values
 * of one reading, and {@link ReloadableConfig} reloads it.
 */
package dev.evenstep.server.config;
