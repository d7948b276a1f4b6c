/**
 * Joins rooms from a browser, and draws nothing. Start with {@link dev.evenstep.web.WebClient}, and run the frames with
 * {@link dev.evenstep.web.FrameLoop}.
 */
package dev.evenstep.web;
