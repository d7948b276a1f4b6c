package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class ShellTest {
    @TempDir
    Path folder;

    /** Pipes commands into a shell whose home and directory are {@code home}. */
    static Run script(Path home, String commands, Object... options) throws Exception {
        Path out = Files.createTempFile(home, "out", "");
        Path err = Files.createTempFile(home, "err", "");
        var builder = new ProcessBuilder(Program.commandLine(
                        Stream.concat(Stream.of("shell"), Stream.of(options)).toArray()))
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("EVENSTEP_HOME", home.toString());
        builder.environment().put("LC_ALL", "C");
        Process shell = builder.start();
        try {
            try (OutputStream in = shell.getOutputStream()) {
                in.write(commands.getBytes(UTF_8));
            }
            return new Run(shell.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            shell.destroyForcibly();
        }
    }

    @Test
    void programsGetTheShellsDirectoryPathAndVariables() throws Exception {
        Path tools = Files.createDirectory(folder.resolve("my tools")).toRealPath();
        Files.writeString(tools.resolve("greet"), "#!/bin/sh\necho \"$1/${WHO-nobody}/$(pwd -P)\"\n");
        Files.setPosixFilePermissions(tools.resolve("greet"), PosixFilePermissions.fromString("rwx------"));

        Run run = script(folder, """
                greet
                cd 'my tools'
                setenv PATH "$PWD:$PATH"
                setenv WHO Ada
                greet "a  b"
                env
                unsetenv WHO
                ./greet c
                help
                usage
                dcheck
                sh -c 'exit 7'
                exit
                greet never
                """);

        run.failed(7, "Standard input, line 1: There is no command 'greet'.");
        assertThat(run.out().lines())
                .containsSubsequence(
                        "a  b/Ada/" + tools,
                        "WHO=Ada",
                        "c/nobody/" + tools,
                        "serve  not running",
                        "logd   not running");
        assertThat(run.out())
                .contains("log-level", "dspawn serve|logd")
                .containsPattern("shell +\\d+ +[\\d.]+ s")
                .doesNotContain("never");
    }

    @Test
    void theRcFileRunsFirstAndItsErrorsNameTheirLines() throws Exception {
        Path rc = Files.writeString(
                folder.resolve("shellrc"),
                "\uFEFFsetenv A 1\r\n\r\n# it's a comment\r\ncd nowhere\r\nsetenv\r\nsetenv B 2");

        Run run = script(folder, "echo $A$B\n");

        assertThat(run.out()).isEqualTo("12\n");
        assertThat(run.err())
                .hasLineCount(2)
                .contains(rc + ", line 4: There is no folder", rc + ", line 5: Write: setenv NAME [VALUE]");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aWordThatTheLocaleWouldGarbleIsRefused() throws Exception {
        script(folder, "# Zoë's\necho Zoë\n").failed(2, "line 2: The locale cannot express 'Zoë'");
    }

    @Test
    void aNamedRcFileMustExist() throws Exception {
        script(folder, "", "--rc", "missing").failed(1, "There is no file or folder missing");
    }

    @Test
    void logdRefusesBadLimits() {
        Run.of("logd", "--size", "ten").failed(2, "--size must be");
        Run.of("logd", "--count", "0").failed(2, "--count must be");
    }

    @Test
    @Tag("system")
    void aPersonHasCompletionHistoryAndCtrlC() throws Exception {
        Files.createDirectory(folder.resolve("some folder"));
        try (var tmux = new Tmux(folder)) {
            tmux.start("ops", "shell");
            tmux.await("ops", "evenstep>");
            tmux.type("ops", "ctl log-l", "Tab");
            tmux.await("ops", "ctl log-level");
            tmux.type("ops", "C-u", "dsp", "Tab", "l", "Tab", "--fo", "Tab");
            tmux.await("ops", "dspawn logd --folder");
            tmux.type("ops", "C-u", "cd " + folder + "/so", "Tab", "Enter", "pwd", "Enter");
            tmux.await("ops", "(?m)^/.*/some folder\\s+evenstep>");

            tmux.type("ops", "expr 40 + 2", "Enter");
            tmux.await("ops", "42\\s+evenstep>");
            tmux.type("ops", "C-d");
            tmux.awaitRestored("ops", 0);

            tmux.command("rename-session", "-t", "ops", "first");
            tmux.start("ops", "shell");
            tmux.await("ops", "evenstep>");
            tmux.type("ops", "Up", "Enter");
            tmux.await("ops", "42\\s+evenstep>");

            // Last, because Ctrl+C also ends the script that checks the tty afterwards.
            tmux.type("ops", "sh -c 'stty -echo; echo ready; exec sed s/^/got-/'", "Enter");
            tmux.await("ops", "(?m)^ready");
            tmux.type("ops", "every key", "Enter");
            tmux.await("ops", "got-every key");
            tmux.type("ops", "C-c");
            tmux.await("ops", "got-every key\\s+evenstep>");
            tmux.type("ops", "stty -a", "Enter");
            tmux.await("ops", "\\secho\\s");
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve("ops/shell-history")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
