/**
 * Whom a guest believes, and how datagrams are protected. {@link HostTrustManager}, the class to read first, accepts a
 * host's key by an invite's {@link KeyPin}, by a certificate authority, or by {@code KnownHosts}.
 */
package dev.evenstep.net.trust;
