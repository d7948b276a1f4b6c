/** Evenstep's API for games, and the engine behind it. Only the drivers may see the engine. */
@SuppressWarnings("module") // The drivers are built after it.
module dev.evenstep {
    requires static transitive org.jspecify;

    exports dev.evenstep;
    exports dev.evenstep.client to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.link to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.log to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.play to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.replay to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.room to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.state to
            dev.evenstep.net,
            dev.evenstep.testkit;
    exports dev.evenstep.view to
            dev.evenstep.testkit;
    exports dev.evenstep.wire to
            dev.evenstep.net,
            dev.evenstep.testkit;
}
