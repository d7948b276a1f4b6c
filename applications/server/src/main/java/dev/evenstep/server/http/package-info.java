/** The small HTTP server behind the admin socket, the metrics and ACME's challenges. */
package dev.evenstep.server.http;
