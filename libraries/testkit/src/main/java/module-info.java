/** Tests for a game: start with {@link dev.evenstep.testkit.Simulation}. */
module dev.evenstep.testkit {
    requires transitive dev.evenstep;
    requires java.management;
    requires org.objectweb.asm.tree.analysis;

    exports dev.evenstep.testkit;

    uses dev.evenstep.GameProvider;
    uses dev.evenstep.testkit.determinism.BrowserRunner;
}
