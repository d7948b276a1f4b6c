package dev.evenstep.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.evenstep.Lobby;
import dev.evenstep.Options;
import dev.evenstep.Refusal.Reason;
import dev.evenstep.RoomCode;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.protocol.Credentials;
import dev.evenstep.protocol.Message.Browse;
import dev.evenstep.protocol.Message.Create;
import dev.evenstep.protocol.Message.Hello;
import dev.evenstep.protocol.Message.Listings;
import dev.evenstep.protocol.Message.LobbyState;
import dev.evenstep.server.config.TicketVerifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TicketsTest extends ServerFixture {
    static final String SECRET = "0123456789abcdef".repeat(4);

    static JWTClaimsSet.Builder claims(int secondsLeft) {
        return new JWTClaimsSet.Builder()
                .subject("user-7")
                .audience("arena")
                .claim("name", "Ada")
                .expirationTime(Date.from(Instant.now().plusSeconds(secondsLeft)));
    }

    private static String sign(JWTClaimsSet.Builder claims, JWSAlgorithm algorithm, JWSSigner signer)
            throws JOSEException {
        var ticket = new SignedJWT(new JWSHeader(algorithm), claims.build());
        ticket.sign(signer);
        return ticket.serialize();
    }

    static String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        return sign(claims, JWSAlgorithm.HS256, new MACSigner(SECRET));
    }

    @Test
    void aTicketCarriesTheIdentityAndAMemberComesBackWithoutOne() throws Exception {
        Files.writeString(folder.resolve("secret"), SECRET + "\n");
        serve("[tickets]", "algorithm = 'HS256'", "key_file = 'secret'", "audience = 'arena'");
        assertThat(refusal(CREATE)).isEqualTo(Reason.UNAUTHORISED);
        RoomCode code = create(new Create(SUM.info(), ENDLESS, "", sign(claims(600)), false));
        assertThat(refusal(hello(code, ""))).isEqualTo(Reason.UNAUTHORISED);
        assertThat(refusal(hello(code, sign(claims(-60))))).isEqualTo(Reason.UNAUTHORISED);
        Hello hello = hello(code, sign(claims(600)));

        Lobby.Member me = enter(hello).next(LobbyState.class).lobby().members().get(0);

        assertThat(List.of(me.identity(), me.name())).containsExactly("user-7", "Ada");
        enter(new Hello(code, SUM.info(), "", hello.seats(), hello.delay(), hello.token(), Credentials.NONE, false));
    }

    @Test
    void everyOtherTicketIsRefused() throws Exception {
        var tickets =
                new TicketVerifier("HS256", List.of(Files.writeString(folder.resolve("secret"), SECRET)), "arena");
        assertThat(tickets.check(sign(claims(600))).bar()).isEmpty();

        assertThat(List.of(
                        sign(claims(-60)),
                        sign(claims(600).expirationTime(null)),
                        sign(claims(600).expirationTime(null).serializeNullClaims(true)),
                        sign(claims(600).subject(null)),
                        sign(claims(600).subject("user-7\u200b")),
                        sign(claims(600).audience("elsewhere")),
                        sign(claims(600).claim("name", 7)),
                        sign(claims(600), JWSAlgorithm.HS256, new MACSigner("x" + SECRET)),
                        sign(claims(600), JWSAlgorithm.HS512, new MACSigner(SECRET)),
                        new PlainJWT(claims(600).build()).serialize(),
                        "bnVsbA.e30.e30",
                        "nonsense"))
                .allSatisfy(ticket -> assertThat(tickets.check(ticket).bar()).isPresent());
    }

    @Test
    void aPublicKeyChecksTicketsButCannotSignThem() throws Exception {
        ECKey key = new ECKeyGenerator(Curve.P_256).generate();
        String pem = "-----BEGIN PUBLIC KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(key.toPublicKey().getEncoded()) + "\n-----END PUBLIC KEY-----";
        Path file = Files.writeString(folder.resolve("key.pem"), pem);
        var tickets = new TicketVerifier("ES256", List.of(file), "arena");

        assertThat(tickets.check(sign(claims(600), JWSAlgorithm.ES256, new ECDSASigner(key)))
                        .identity())
                .isEqualTo("user-7");
        assertThat(tickets.check(sign(claims(600), JWSAlgorithm.HS256, new MACSigner(pem)))
                        .bar())
                .isPresent();
        for (String unfit : List.of("HS256", "RS256", "ES384")) {
            assertThatThrownBy(() -> new TicketVerifier(unfit, List.of(file), ""))
                    .hasMessageContaining("tickets.key_file");
        }
    }

    private void serveWithTickets() throws IOException {
        Files.writeString(folder.resolve("secret"), SECRET);
        serve("[tickets]", "algorithm = 'HS256'", "key_file = 'secret'", "audience = 'arena'");
    }

    private TicketVerifier tickets(String audience, String... secrets) throws IOException {
        var files = new ArrayList<Path>();
        for (String secret : secrets) {
            files.add(Files.writeString(folder.resolve("secret" + files.size()), secret));
        }
        return new TicketVerifier("HS256", files, audience);
    }

    @Test
    void aTicketForAnotherAudienceIsRefusedByDefault() throws Exception {
        TicketVerifier tickets = tickets("", SECRET);

        assertThat(tickets.check(sign(claims(600))).bar().orElseThrow().message())
                .contains("tickets.audience");
        assertThat(tickets.check(sign(claims(600).audience((String) null))).bar())
                .isEmpty();
    }

    @Test
    void anAccessTokenIsATicketToo() throws Exception {
        var token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.HS256)
                        .type(new JOSEObjectType("at+jwt"))
                        .build(),
                claims(600).build());
        token.sign(new MACSigner(SECRET));

        assertThat(tickets("arena", SECRET).check(token.serialize()).identity()).isEqualTo("user-7");
    }

    @Test
    void keysCanOverlap() throws Exception {
        String next = "n" + SECRET;
        TicketVerifier tickets = tickets("arena", SECRET, next);

        assertThat(tickets.check(sign(claims(600))).bar()).isEmpty();
        assertThat(tickets.check(sign(claims(600), JWSAlgorithm.HS256, new MACSigner(next)))
                        .bar())
                .isEmpty();
        assertThat(tickets.check(sign(claims(600), JWSAlgorithm.HS256, new MACSigner("x" + next)))
                        .bar())
                .isPresent();
    }

    @Test
    void browsingNeedsATicketAndTheLogNamesWhatIsWrongWithOne() throws Exception {
        serveWithTickets();
        String expired = sign(claims(-60));

        assertThat(refusal(new Browse(Optional.empty(), ""))).isEqualTo(Reason.UNAUTHORISED);
        assertThat(refusal(new Browse(Optional.empty(), expired))).isEqualTo(Reason.UNAUTHORISED);
        assertThat(refusal(new Browse(Optional.empty(), sign(claims(600).audience("other")))))
                .isEqualTo(Reason.UNAUTHORISED);
        assertThat(answer(new Browse(Optional.empty(), sign(claims(600))))).isInstanceOf(Listings.class);

        assertThat(String.join("\n", log))
                .contains("needs a ticket", "has expired", "aud does not match")
                .doesNotContain(expired);
    }

    @Test
    void ticketsAreJudgedBeforeCodesAndEachHolderGuessesOnItsOwnAccount() throws Exception {
        serveWithTickets();
        RoomCode code = create(new Create(SUM.info(), ENDLESS, "", sign(claims(600)), false));
        enter(hello(code, sign(claims(600))));
        String guesser = sign(claims(600).subject("guesser"));

        for (int guess = 0; guess < 12; guess++) {
            assertThat(refusal(hello(otherThan(code), "")))
                    .isEqualTo(refusal(ask(code)))
                    .isEqualTo(Reason.UNAUTHORISED);
            refusal(hello(otherThan(code), guesser));
        }

        assertThat(refusal(hello(code, guesser))).isEqualTo(Reason.RATE_LIMITED);
        enter(hello(code, sign(claims(600).subject("neighbour"))));
    }

    @Test
    void aTicketIsShownOnlyToTheServerThatItIsFor() throws Exception {
        serveWithTickets();
        ServerAddress own = ServerAddress.parse(server.address());
        String ticket = sign(claims(600));
        Network network = Network.defaults().withHome(Home.at(folder.resolve("player")));
        ServerAddress byName = ServerAddress.parse("localhost:" + port);

        for (ServerAddress other : List.of(
                own.withPin("A".repeat(26)),
                ServerAddress.parse("127.0.0.1:1"),
                ServerAddress.parse("127.0.0.1:" + port + "#ca"))) {
            assertThatThrownBy(() -> Evenstep.browse(own, network.withTicket(other, ticket)))
                    .hasMessageContaining("needs a ticket");
        }
        assertThat(Evenstep.browse(byName, network.withTicket(own, ticket))).isEmpty();
        Network scoped = network.withTicket(byName, ticket);
        players.add(Evenstep.create(byName, SUM, ENDLESS, (game, input) -> input.putByte(0), new Options(), scoped)
                .netplay());
        until(() -> players.get(0).me().isPresent());
        assertThat(players.get(0).me().orElseThrow().identity()).isEqualTo("user-7");
    }
}
