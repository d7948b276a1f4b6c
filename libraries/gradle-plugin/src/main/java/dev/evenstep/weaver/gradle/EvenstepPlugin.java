package dev.evenstep.weaver.gradle;

import java.io.File;
import java.util.List;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.tasks.Jar;

/** Adds the task {@code weave}, and puts its classes before the originals in whatever runs, tests or packs the project. */
public final class EvenstepPlugin implements Plugin<Project> {
    @Override
    public void apply(Project project) {
        project.getPluginManager().apply(JavaPlugin.class);
        SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
        FileCollection unwoven =
                sourceSets.getByName(SourceSet.MAIN_SOURCE_SET_NAME).getRuntimeClasspath();
        Provider<Directory> folder = project.getLayout().getBuildDirectory().dir("evenstep/woven");
        TaskProvider<WeaveTask> weave = project.getTasks().register("weave", WeaveTask.class, task -> {
            task.setDescription("Rewrites the game and its libraries so that Evenstep can save their state.");
            task.getClasspath().from(unwoven);
            task.getOutputDirectory().set(folder);
        });
        for (String name : List.of(SourceSet.MAIN_SOURCE_SET_NAME, SourceSet.TEST_SOURCE_SET_NAME)) {
            SourceSet sourceSet = sourceSets.getByName(name);
            sourceSet.setRuntimeClasspath(project.files(weave).plus(sourceSet.getRuntimeClasspath()));
        }
        project.getTasks()
                .named(
                        JavaPlugin.JAR_TASK_NAME,
                        Jar.class,
                        jar -> jar.from(weave).eachFile(file -> {
                            // Its path is the same as its original's, so a woven file is told by where it comes from.
                            File woven = folder.get().file(file.getPath()).getAsFile();
                            if (woven.isFile() && !woven.equals(file.getFile())) {
                                file.exclude();
                            }
                        }));
    }
}
