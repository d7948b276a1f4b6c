package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The recipes of {@code docs/deploying.md}, word for word, with Debian's nginx and haproxy. The server and each player have a
 * network namespace, so the recipes' own names and ports are free.
 */
class ProxyRecipesTest extends Deployment {
    private static final String NAME = "play.example.com";
    private static final String SERVER = "198.18.0.1";
    private static final String ADA = "198.18.0.11";
    private static final String BOB = "198.18.0.12";
    private static final int TICKS = 360;

    private Namespace server;
    private Namespace ada;
    private Namespace bob;
    private LocalAuthority authority;

    @BeforeEach
    void connectThreeMachines() throws Exception {
        server = new Namespace();
        ada = new Namespace();
        bob = new Namespace();
        server.run("ip link add lan up type bridge");
        server.run("ip address add " + SERVER + "/24 dev lan");
        plugIn(ada, "ada", ADA);
        plugIn(bob, "bob", BOB);
        authority = new LocalAuthority(folder.resolve("authority"));
        jvmOptions.addAll(authority.jvmOptions());
        jvmOptions.add("-Djdk.net.hosts.file=" + folder.resolve("hosts"));
        resolve(SERVER + " " + NAME);
    }

    @AfterEach
    void removeTheMachines() throws IOException {
        for (Namespace machine : List.of(server, ada, bob)) {
            machine.close();
        }
    }

    @Test
    void nginxEndsTlsUnderAPathAndPlayersKeepTheirAddresses() throws Exception {
        nginx(server, "nginx", recipe("nginx", "proxy_pass"));
        String address = serveBehindProxy(recipe("toml", "plain = true"));
        assertThat(address).isEqualTo("evenstep://play.example.com:443/games/#ca");
        assertThat(recipes()).contains("`" + address + "`");

        Duel duel = playFromTwoMachines(address);

        assertThat(duel.host().invite()).matches("evenstep://play\\.example\\.com:443/games/\\w{5}#ca-\\w+");
        duel.assertEndsInSync(TICKS);
        assertThat(server.run("ss -Htln sport = :7420"))
                .as("the port without TLS")
                .hasLineCount(1)
                .containsPattern("127\\.0\\.0\\.1]?:7420");
    }

    @Test
    void anAddressThatAPlayerClaimsIsNotBelieved() throws Exception {
        Program front = nginx(server, "nginx", recipe("nginx", "proxy_pass"));
        String address = serveBehindProxy(recipe("toml", "plain = true"));
        // The client sends no such header, so Bob goes through a proxy on his own machine that adds one.
        String claimed = ADA + ", 127.0.0.1";
        nginx(
                bob,
                "bobs-nginx",
                recipe("nginx", "proxy_pass")
                        .replace("http://127.0.0.1:7420;", "https://" + SERVER + "; proxy_ssl_protocols TLSv1.3;")
                        .replace("$proxy_add_x_forwarded_for", '"' + claimed + '"'));
        resolve(BOB + " " + NAME);

        Program host = start("bob", bob.inside(evenstep("host counter --bot --name Bob --server " + address)));
        host.invite();
        Program.await(() -> !players().isEmpty());

        assertThat(players()).containsExactly("Bob " + BOB);
        host.kill();
        front.awaitLog("claims " + claimed);
    }

    @Test
    void haproxyPassesTlsThroughAndNamesEachPlayer() throws Exception {
        haproxy();
        String address = serveBehindProxy(recipe("toml", "proxy_protocol = true"));
        assertThat(address).matches("evenstep://play\\.example\\.com:443#\\w{20,}");

        playFromTwoMachines(address).assertEndsInSync(TICKS);
    }

    @Test
    void datagramsGoToAPortOfTheirOwn() throws Exception {
        haproxy();
        String address = serveBehindProxy(recipe("toml", "proxy_protocol = true") + "udp_port = 7500\n");

        assertThat(server.run("ss -Huln")).contains(":7500").doesNotContain(":7420");
        playFromTwoMachines(address).assertEndsInSync(TICKS);
    }

    @Test
    void datagramsGoToAnAdvertisedAddressThatIsForwarded() throws Exception {
        server.run("ip address add 198.18.0.2/24 dev lan");
        server.run("""
                nft add table ip published ;
                add chain ip published in { type nat hook prerouting priority 0 ; } ;
                add rule ip published in ip daddr 198.18.0.2 udp dport 9000 dnat to %s:7500 ;
                add chain ip published closed { type filter hook input priority 0 ; } ;
                add rule ip published closed iifname lan meta l4proto udp ct status ! dnat drop""".formatted(SERVER));
        resolve(SERVER + " " + NAME + "\n198.18.0.2 udp.example.com");
        haproxy();
        String address = serveBehindProxy(
                recipe("toml", "proxy_protocol = true") + "udp_port = 7500\nudp_advertise = 'udp.example.com:9000'\n");

        playFromTwoMachines(address).assertEndsInSync(TICKS);
    }

    private void plugIn(Namespace machine, String link, String address) throws IOException {
        server.cable(link, machine, "eth0");
        server.run("ip link set " + link + " master lan");
        machine.run("ip address add " + address + "/24 dev eth0");
    }

    private void resolve(String hosts) throws IOException {
        Files.writeString(folder.resolve("hosts"), hosts + "\n");
    }

    private static String recipes() throws IOException {
        return Files.readString(ROOT.resolve("docs/deploying.md"));
    }

    /** The page's one block in that language that has {@code text}. */
    private static String recipe(String language, String text) throws IOException {
        List<String> blocks = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(recipes())
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .toList();
        assertThat(blocks).hasSize(1);
        return blocks.get(0);
    }

    private String serveBehindProxy(String settings) throws Exception {
        Path config = Files.writeString(folder.resolve("server.toml"), settings);
        return served("server", server.inside(evenstep("serve --config " + config)))
                .address();
    }

    /** Its log has a line for each request that has ended. */
    private Program nginx(Namespace machine, String name, String location) throws Exception {
        LocalAuthority.Issued issued = authority.issue(NAME);
        Path config = Files.writeString(
                folder.resolve(name + ".conf"), """
                daemon off;
                master_process off;
                pid nginx.pid;
                events {}
                http {
                    log_format claim 'claims $http_x_forwarded_for';
                    access_log /dev/stderr claim;
                    server {
                        listen 443 ssl;
                        ssl_protocols TLSv1.3;
                        ssl_certificate %s;
                        ssl_certificate_key %s;
                        %s
                    }
                }""".formatted(issued.certificate(), issued.key(), location));
        return proxy(machine, name, "nginx -e stderr -p " + folder.resolve(name) + " -c " + config);
    }

    private void haproxy() throws Exception {
        Path config = Files.writeString(folder.resolve("haproxy.cfg"), recipe("haproxy", "send-proxy"));
        proxy(server, "haproxy", "haproxy -db -f " + config);
    }

    private Program proxy(Namespace machine, String name, String command) throws Exception {
        Program proxy = start(name, machine.inside(words(command)));
        Program.await(() -> {
            assertThat(proxy.log()).doesNotContain("[emerg]", "[ALERT]");
            return !machine.run("ss -Htln sport = :443").isBlank();
        });
        return proxy;
    }

    /** Starts a match, and checks that the server knows where each player is. */
    private Duel playFromTwoMachines(String address) throws Exception {
        Program host = start(
                "ada",
                ada.inside(evenstep(
                        "host counter --players 2 --bot --name Ada --ticks " + TICKS + " --server " + address)));
        Program guest = start("bob", bob.inside(evenstep("join " + host.invite() + " --bot --name Bob")));
        guest.awaitEvent("started");
        assertThat(players()).containsExactlyInAnyOrder("Ada " + ADA, "Bob " + BOB);
        return new Duel(host, guest);
    }

    private List<String> players() throws Exception {
        return run("server", "ctl players").events("player").stream()
                .map(player -> player.get("name").asText() + " "
                        + player.get("address").asText())
                .toList();
    }
}
