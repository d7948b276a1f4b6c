package dev.evenstep.weaver.gradle;

import dev.evenstep.weaver.Weaver;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;

/** Writes the woven classes of a project and of its libraries to one folder. */
@CacheableTask
public abstract class WeaveTask extends DefaultTask {
    @Classpath
    public abstract ConfigurableFileCollection getClasspath();

    /** Classes that are no part of the state, each as a full name or as a package followed by {@code .*}. */
    @Input
    public abstract ListProperty<String> getOutside();

    @OutputDirectory
    public abstract DirectoryProperty getOutputDirectory();

    @Inject
    @SuppressWarnings("JavaxInjectOnAbstractMethod") // That is how Gradle gives a task its services.
    protected abstract FileSystemOperations getFileSystem();

    @TaskAction
    public void weave() throws IOException {
        getFileSystem().delete(spec -> spec.delete(getOutputDirectory()));
        List<Path> classPath = getClasspath().getFiles().stream()
                .filter(File::exists)
                .map(File::toPath)
                .toList();
        new Weaver(classPath, getOutside().get())
                .weaveToFolder(getOutputDirectory().get().getAsFile().toPath());
    }
}
