/**
 * What a room shows and offers, apart from any toolkit: its messages, its lobby's settings and its countdown. The window draws these
 * with libGDX, and the web page with HTML. Read {@link dev.evenstep.presentation.games.Presentation} first.
 */
package dev.evenstep.presentation;
