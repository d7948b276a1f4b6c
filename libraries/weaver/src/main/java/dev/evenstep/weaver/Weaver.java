package dev.evenstep.weaver;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Weaves the games on a class path. The command and both plugins are shells round this. */
public final class Weaver {
    private final List<Path> classPath;
    private final OutsideClasses outside;
    private boolean forAndroid;

    /**
     * @param classPath the game's jars or folders, and then its libraries'
     * @param outside more classes that are no part of any state, each as a full name or as a package followed by {@code .*}
     */
    public Weaver(List<Path> classPath, List<String> outside) {
        this.classPath = List.copyOf(classPath);
        this.outside = new OutsideClasses(outside);
    }

    /**
     * Makes output that Android's D8 accepts, and that plays against any other build of the same classes. The records in the state then
     * work as before, but reflection no longer takes them for records.
     */
    public Weaver forAndroid() {
        forAndroid = true;
        return this;
    }

    /** The files that are new or changed, by their paths in a jar. They must come before the originals on the class path. */
    public SortedMap<String, byte[]> weave() throws IOException {
        var classFiles = new ArrayList<Map<String, byte[]>>();
        for (Path entry : classPath) {
            classFiles.add(ClassPathFiles.read(List.of(entry), name -> name.endsWith(".class")));
        }
        if (classFiles.stream().anyMatch(files -> files.containsKey(ProgramClass.NAME + ".class"))) {
            throw new WeavingException(
                    "These classes are woven already. Weave once, in the project that has the main class.");
        }
        var classes = new ClassHierarchy(classFiles, outside);
        var callGraph = new CallGraph(classes);
        callGraph.follow();
        AshleyPatch.numberComponents(classes, callGraph);
        var statics = new StaticFields(classes, callGraph);
        statics.classifyAndRewrite();
        var methods = new StateMethods(classes, callGraph);
        methods.addToAll();
        EntityCode.addToAll(classes, callGraph.stateClasses());
        new ProgramClass(classes, callGraph, methods, statics).add();
        if (forAndroid) {
            callGraph.stateClasses().forEach(name -> AndroidRecords.desugar(classes.get(name)));
        }
        return classes.changedFiles();
    }

    /** Writes one jar with all that is on the class path, woven. */
    public void weaveToJar(Path jar) throws IOException {
        SortedMap<String, byte[]> woven = weave();
        Map<String, byte[]> all = ClassPathFiles.read(classPath, name -> true);
        all.putAll(woven);
        ClassPathFiles.writeJar(all, jar);
    }

    /** Writes what {@link #weave} gives. */
    public void weaveToFolder(Path folder) throws IOException {
        ClassPathFiles.writeFolder(weave(), folder);
    }

    /**
     * Writes what {@link #weave} gives over the first folder of the class path, as Maven expects. The {@code workFolder} keeps what is
     * needed to undo that, so it may be called again, with or without a compilation between.
     */
    public void weaveInPlace(Path workFolder) throws IOException {
        var backup = new InPlaceBackup(classPath.get(0), workFolder);
        backup.undo();
        backup.overwrite(weave());
    }
}
