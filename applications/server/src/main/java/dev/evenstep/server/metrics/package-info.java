/**
 * How the server reports on itself. Read {@link Metrics} first, which Prometheus scrapes. The {@link Watchdog} notices
 * a thread that has stopped.
 */
package dev.evenstep.server.metrics;
