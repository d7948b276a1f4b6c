/** What makes servers one service: the directory on NATS, and the hand-over of a room from node to node. */
package dev.evenstep.server.cluster;
