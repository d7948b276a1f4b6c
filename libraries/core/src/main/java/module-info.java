/** Evenstep's API for games, and the engine behind it. Only the drivers may see the engine. */
@SuppressWarnings("module") // The drivers are built after it.
module dev.evenstep {
    requires java.logging;
    requires static transitive org.jspecify;

    exports dev.evenstep;
    // Woven classes call it.
    exports dev.evenstep.graph;
    // Entity and Entities extend classes of it.
    exports dev.evenstep.entity;
    exports dev.evenstep.client to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.input to
            dev.evenstep.testkit;
    exports dev.evenstep.journal to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.lobby to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.match to
            dev.evenstep.testkit;
    exports dev.evenstep.protocol to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.replay to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.replay.playback to
            dev.evenstep.net;
    exports dev.evenstep.replication to
            dev.evenstep.testkit;
    exports dev.evenstep.replication.election to
            dev.evenstep.testkit;
    exports dev.evenstep.rollback to
            dev.evenstep.testkit;
    exports dev.evenstep.room to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.state to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.time to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.transport to
            dev.evenstep.net,
            dev.evenstep.testkit;
}
