package dev.evenstep.net.connect;

import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.net.netty.Threads;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The threads that a guest's connections use: its {@link Own}, or a {@link LoadTestGuests}'s. A task given to it may block. */
interface GuestThreads extends Executor {
    /** For its tasks only. */
    IoLoop loop();

    /** The guest's last task calls this. */
    void release();

    void awaitRelease(Duration limit);

    /** One thread to dial, and one loop. */
    final class Own implements GuestThreads {
        private final ExecutorService dialler = Executors.newSingleThreadExecutor(this::newThread);
        private volatile @Nullable Thread thread;
        private @Nullable IoLoop loop;

        private Thread newThread(Runnable task) {
            Thread made = Threads.daemon("evenstep-dial", task);
            thread = made;
            return made;
        }

        @Override
        public void execute(Runnable task) {
            dialler.execute(task);
        }

        // Made on the dialling thread, since loading Netty would hold up the game's for many frames.
        @Override
        public IoLoop loop() {
            if (loop == null) {
                loop = new IoLoop("evenstep-guest");
            }
            return loop;
        }

        @Override
        public void release() {
            if (loop != null) {
                loop.stop();
                loop.awaitStop();
            }
            dialler.shutdown();
        }

        @Override
        public void awaitRelease(Duration limit) {
            Optional.ofNullable(thread).ifPresent(running -> Threads.awaitEnd(running, limit));
        }
    }
}
