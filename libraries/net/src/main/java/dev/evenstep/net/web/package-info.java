/**
 * What a port does for browsers: it serves a page's files, decides who may come without TLS, and carries datagrams over WebTransport.
 * Read {@link dev.evenstep.net.web.WebSite} first.
 */
package dev.evenstep.net.web;
