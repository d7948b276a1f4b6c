package dev.evenstep.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.evenstep.Text;
import dev.evenstep.net.Home;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Sends what this process logs through SLF4J to the home's log daemon, or to standard error while there is none.
 *
 * <p>No caller ever waits for either. Any thread may call any method.
 */
public final class Logs implements AutoCloseable {
    static final int CAPACITY = 4096;

    private static final int FRAMES = 4;
    private static final List<String> LEVELS = List.of("error", "warn", "info", "debug", "trace");

    private final LogRingBuffer ring = new LogRingBuffer(CAPACITY);
    private final Intake intake = new Intake();
    private final LogWriterThread drain;
    private final Logger root;

    Logs(Home home, String sender, OutputStream fallback) {
        drain = new LogWriterThread(ring, home, LogRecord.sender(sender), fallback);
        var loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
        // Strangers can provoke Netty's warnings at will.
        loggers.getLogger("io.netty").setLevel(Level.ERROR);
        intake.setContext(loggers);
        intake.start();
        root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
        root.addAppender(intake);
        root.setLevel(Level.INFO);
    }

    /** Starts at level {@code info}. Each line names {@code sender} and this process's id. */
    public static Logs start(Home home, String sender) {
        // Not System.err, whose lock a full pipe would keep from everyone else.
        return new Logs(home, sender, new FileOutputStream(FileDescriptor.err));
    }

    /** Sets the level, in any letter case, or throws an {@link IllegalArgumentException} that names the choices. */
    public void level(String name) {
        if (!LEVELS.contains(name.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException("There is no log level '" + Text.clean(name, 40) + "'. Choose from "
                    + String.join(", ", LEVELS) + ".");
        }
        root.setLevel(Level.toLevel(name));
    }

    public String level() {
        return root.getLevel().toString().toLowerCase(Locale.ROOT);
    }

    /** How many records were lost because they came faster than they could be written. */
    public long dropped() {
        return ring.dropped();
    }

    public boolean usesDaemon() {
        return drain.usesDaemon();
    }

    /** Writes out what is left, for two seconds at most. */
    @Override
    public void close() {
        root.detachAppender(intake);
        if (!root.iteratorForAppenders().hasNext()) {
            root.setLevel(Level.OFF);
        }
        drain.close();
    }

    private final class Intake extends UnsynchronizedAppenderBase<ILoggingEvent> {
        @Override
        protected void append(ILoggingEvent event) {
            var text = new StringBuilder().append(event.getFormattedMessage());
            for (IThrowableProxy thrown = event.getThrowableProxy(); thrown != null; thrown = thrown.getCause()) {
                text.append(" | ").append(thrown.getClassName());
                if (thrown.getMessage() != null) {
                    text.append(": ").append(thrown.getMessage());
                }
                Stream.of(thrown.getStackTraceElementProxyArray())
                        .limit(FRAMES)
                        .forEach(frame -> text.append(' ').append(frame));
            }
            ring.add(event.getLevel().toString(), text.toString());
        }
    }
}
