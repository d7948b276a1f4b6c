/**
 * Plays a replay back. {@link SeekableReplay}, the class to read first, seeks through an {@link InputLogPlayback},
 * which steps the game on recorded rows, or a {@code ViewPlayback}, which shows recorded views.
 */
package dev.evenstep.replay.playback;
