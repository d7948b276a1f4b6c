/** The replay format of docs/replays.md, over streams. */
package dev.evenstep.replay;
