/**
 * The rooms of this node. {@link RoomRegistry}, the class to read first, creates each {@link ServedRoom} within its
 * {@link ResourceQuota}, and finds it by its code. {@link RoomMigration} packs one for another node.
 */
package dev.evenstep.server.rooms;
