/**
 * How the server reports on itself. Read {@link Metrics} first, which Prometheus scrapes. The {@link ProcessPauseMonitor} notices
 * a thread that has stopped.
 */
package dev.evenstep.server.metrics;
