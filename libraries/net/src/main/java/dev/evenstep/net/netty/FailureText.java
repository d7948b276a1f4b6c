package dev.evenstep.net.netty;

import dev.evenstep.Text;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Objects;

/** Puts the cause of a failed system call in a few plain words. */
public final class FailureText {
    private FailureText() {}

    public static String of(Throwable failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is not a folder";
        }
        // Netty and the JDK put the name of the call or the file before the system's own words.
        String words = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return Text.clean(words.replaceFirst(".*: ", ""), 120).toLowerCase(Locale.ROOT);
    }
}
