/** Tests for a game: start with {@link dev.evenstep.testkit.Simulation}. */
module dev.evenstep.testkit {
    requires transitive dev.evenstep;

    exports dev.evenstep.testkit;
}
