package dev.evenstep.weaver.maven;

import dev.evenstep.weaver.Weaver;
import dev.evenstep.weaver.WeavingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Weaves the project's classes in place, and puts the woven classes of its libraries beside them, where they hide the originals. */
@Mojo(
        name = "weave",
        defaultPhase = LifecyclePhase.PROCESS_CLASSES,
        requiresDependencyResolution = ResolutionScope.RUNTIME,
        threadSafe = true)
@SuppressWarnings("FieldCanBeFinal") // Maven sets them.
public final class WeaveMojo extends AbstractMojo {
    /** The project's own classes come first. */
    @Parameter(defaultValue = "${project.runtimeClasspathElements}", readonly = true)
    private List<String> classPath = List.of();

    @Parameter(defaultValue = "${project.build.directory}/evenstep", readonly = true)
    private String workFolder = "";

    /** Classes that are no part of the state, each as a full name or as a package followed by {@code .*}. */
    @Parameter
    private List<String> outside = List.of();

    @Override
    public void execute() throws MojoFailureException {
        try {
            new Weaver(classPath.stream().map(Path::of).toList(), outside).weaveInPlace(Path.of(workFolder));
        } catch (IOException | WeavingException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
    }
}
