package dev.evenstep.gdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Gdx;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs what blocks, away from the render thread. Tasks run in turn, so a room has freed its port before the next opens. */
public final class BackgroundTasks {
    private final ExecutorService worker = Executors.newSingleThreadExecutor(task -> {
        var thread = new Thread(task, "evenstep-background");
        thread.setDaemon(true);
        return thread;
    });

    public void run(Runnable task) {
        worker.execute(task);
    }

    /** Gives the result, or else the failure's one line, on the render thread. */
    <T> void fetch(Callable<T> task, Consumer<T> done, Consumer<String> failed) {
        Application application = Gdx.app;
        run(() -> {
            try {
                T result = task.call();
                application.postRunnable(() -> done.accept(result));
            } catch (Exception | LinkageError e) {
                application.postRunnable(() -> failed.accept(Objects.requireNonNullElse(e.getMessage(), e.toString())));
            }
        });
    }

    /** Waits for the tasks that it has. It takes none afterwards. */
    public void finish(Duration timeout) {
        worker.shutdown();
        try {
            worker.awaitTermination(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
