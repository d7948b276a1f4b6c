package dev.evenstep.net.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.evenstep.net.Home;
import dev.evenstep.net.HostKey;
import dev.evenstep.net.SocketFixture;
import dev.evenstep.net.address.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.util.encoders.Base32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HomeTest {
    private static final String A = "A".repeat(26);
    private static final String B = "B".repeat(26);
    private static final Address EXAMPLE = new Address("example.test", 7420);

    @TempDir
    Path folder;

    @Test
    void theFolderAndItsFilesAreTheOwnersAlone() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Home home = Home.at(folder.resolve("new"));
        HostKey.of(home);
        new KnownHosts(home).acceptedKeys(EXAMPLE, A);

        assertThat(permissions(home.path())).isEqualTo("rwx------");
        assertThat(home.path().toFile().list()).containsExactlyInAnyOrder("host-key.pem", "known-hosts", "lock");
        for (String name : home.path().toFile().list()) {
            assertThat(permissions(home.path().resolve(name))).isEqualTo("rw-------");
        }
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    /** Says that it is ready, waits for a line, then makes the key and remembers hosts on several threads. */
    static final class Racer {
        public static void main(String[] arguments) throws IOException {
            Home home = Home.at(Path.of(arguments[0]));
            System.out.println("ready");
            System.in.read();
            System.out.println(HostKey.of(home).pin());
            IntStream.rangeClosed(1, 20).parallel().forEach(port -> {
                try {
                    new KnownHosts(home).acceptedKeys(new Address(arguments[1], port), A);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    @Test
    void twoProcessesAgreeOnOneKeyAndLoseNoHost() throws Exception {
        Path home = folder.resolve("new");
        List<Process> racers = List.of(
                SocketFixture.spawn(Racer.class, home.toString(), "one"),
                SocketFixture.spawn(Racer.class, home.toString(), "two"));
        for (Process racer : racers) {
            assertThat(racer.inputReader().readLine()).isEqualTo("ready");
        }
        for (Process racer : racers) {
            racer.getOutputStream().close();
        }
        List<String> said =
                racers.stream().flatMap(racer -> racer.inputReader().lines()).toList();

        String pin = HostKey.of(Home.at(home)).pin();
        assertThat(said).containsExactly(pin, pin);
        assertThat(Files.readAllLines(home.resolve("known-hosts")))
                .filteredOn(line -> line.endsWith(A))
                .hasSize(40);
    }

    @Test
    void thePinIsTheStartOfTheKeysDigestInBase32() throws Exception {
        HostKey key = HostKey.of(Home.at(folder));
        byte[] info = new X509CertificateHolder(key.chain().get(0).getEncoded())
                .getSubjectPublicKeyInfo()
                .getEncoded();

        assertThat(Base32.decode(key.pin() + "======"))
                .isEqualTo(Arrays.copyOf(MessageDigest.getInstance("SHA-256").digest(info), 16));
    }

    @Test
    void aDamagedOrNewerKeyIsNamedAndKept() throws IOException {
        HostKey.of(Home.at(folder));
        Path file = folder.resolve("host-key.pem");
        String good = Files.readString(file);

        for (String bad : List.of(
                "",
                good.substring(0, good.length() / 2),
                good.replace("\nM", "\n!"),
                good.replace("version 1", "version 2"))) {
            Files.writeString(file, bad);
            assertThatThrownBy(() -> HostKey.of(Home.at(folder)))
                    .isInstanceOf(IOException.class)
                    .message()
                    .contains(file.toString())
                    .hasLineCount(1);
            assertThat(file).hasContent(bad);
        }
    }

    @Test
    void anEditedListOfHostsIsReadAndKept() throws IOException {
        String edited = "\ufeffVersion  1\r\n\r\n# mine\r\n  EXAMPLE.test\t " + A.toLowerCase(Locale.ROOT)
                + " # Ann\r\n[::1]:9 " + B;
        Path file = Files.writeString(folder.resolve("known-hosts"), edited);
        var known = new KnownHosts(Home.at(folder));

        assertThat(known.acceptedKeys(EXAMPLE, B)).doesNotContain(B);
        assertThat(known.acceptedKeys(EXAMPLE, A)).contains(A);
        assertThat(known.acceptedKeys(new Address("::1", 9), A)).doesNotContain(A);
        assertThat(known.acceptedKeys(new Address("example.test", 1), B)).contains(B);
        assertThat(Files.readString(file)).isEqualTo(edited + "\r\nexample.test:1 " + B + "\r\n");
    }

    @ParameterizedTest
    @CsvSource({
        "version 3, version 3",
        "example.test, Line 2",
        "example.test AAAA, Line 2",
        "a:b AAAAAAAAAAAAAAAAAAAAAAAAAA, Line 2"
    })
    void aDamagedOrNewerListOfHostsIsNamedAndKept(String line, String words) throws IOException {
        Path file = Files.writeString(folder.resolve("known-hosts"), "# hosts\n" + line);

        assertThatThrownBy(() -> new KnownHosts(Home.at(folder)).acceptedKeys(EXAMPLE, A))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(file.toString(), words);
        assertThat(file).hasContent("# hosts\n" + line);
    }

    @Test
    void aHomeThatIsAFileIsNamed() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThatThrownBy(() -> HostKey.of(Home.at(file))).hasMessageContainingAll(file.toString(), "EVENSTEP_HOME");
    }

    @ParameterizedTest
    @CsvSource({
        "EVENSTEP_HOME, Linux, set",
        "XDG_DATA_HOME, Linux, set/evenstep",
        "NONE, Linux, .local/share/evenstep",
        "NONE, Mac OS X, Library/Application Support/Evenstep",
        "LOCALAPPDATA, Windows 11, set/Evenstep"
    })
    void theStandardHomeFollowsThePlatform(String variable, String system, String expected) {
        Home home = Home.standard(Map.of(variable, folder.resolve("set").toString()), system, folder);

        assertThat(home.path()).isEqualTo(folder.resolve(expected));
    }
}
