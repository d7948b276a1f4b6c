/**
 * Gets a server's certificate from a certificate authority by ACME (RFC 8555), and renews it.
 *
 * <p>Start with {@link dev.evenstep.server.certificates.AcmeRenewer}. Its thread asks {@code RenewalSchedule} when to act, has
 * {@code AcmeClient} order a certificate, keeps that in {@code AcmeStore}, and hands it to the server.
 *
 * <p>BouncyCastle must not be registered as a security provider. Its PEM reader would then return keys of the algorithm
 * "ECDSA" and not "EC", which {@code HostKey} refuses. acme4j needs the provider only to make keys, which the JDK does
 * here.
 */
package dev.evenstep.server.certificates;
