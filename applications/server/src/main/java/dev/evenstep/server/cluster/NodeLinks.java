package dev.evenstep.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.Bytes;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.net.backup.BackupLink;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.protocol.MessageCodec;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** This node's connection to each node that is a backup of its rooms, or is being handed them. Any thread may call it. */
final class NodeLinks {
    private final IoLoop loop;

    /** Names this node to the others. */
    private final Bytes sender;

    private final Map<String, BackupLink> byNodeId = new ConcurrentHashMap<>();

    NodeLinks(IoLoop loop, NodeInfo self) {
        this.loop = loop;
        sender = senderOf(self);
    }

    /** Only nodes know each other's secrets, and they trust each other. */
    static Bytes senderOf(NodeInfo node) {
        return Bytes.of(node.secret().getBytes(UTF_8)).sha256().slice(0, MessageCodec.KEY_BYTES);
    }

    /** It blocks while it connects. */
    synchronized BackupLink to(NodeInfo node) throws IOException, InterruptedException {
        byNodeId.values().removeIf(BackupLink::isClosed);
        BackupLink link = byNodeId.get(node.id());
        if (link == null) {
            try {
                link = BackupLink.open(
                        loop, ServerAddress.parse(node.server()), Network.defaults(), node.secret(), sender);
            } catch (IllegalArgumentException e) {
                throw new IOException(e.getMessage(), e);
            }
            byNodeId.put(node.id(), link);
        }
        return link;
    }

    /** The id of the node at the other end. */
    Optional<String> nodeOf(BackupLink link) {
        return byNodeId.entrySet().stream()
                .filter(each -> each.getValue() == link)
                .map(Map.Entry::getKey)
                .findAny();
    }

    void close() {
        byNodeId.values().forEach(BackupLink::close);
    }
}
