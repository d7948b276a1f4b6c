package dev.evenstep.net.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainHttpPolicyTest {
    private static InetAddress address(String text) {
        return NetUtil.createInetAddressFromIpAddressString(text);
    }

    @ParameterizedTest
    @CsvSource({
        "192.168.1.77, 192.168.1.5, 192.168.1.5:7420, ''",
        "fd00::77, fd00::5, [fd00::5]:7420, ''",
        "127.0.0.1, 127.0.0.1, LocalHost:7420, ''",
        "192.168.2.77, 192.168.1.5, 192.168.1.5:7420, own network",
        "203.0.113.9, 192.168.1.5, 192.168.1.5:7420, own network",
        "2001:db8::1, fd00::5, [fd00::5]:7420, own network",
        "192.168.1.77, 192.168.1.5, rebound.example:7420, by the link",
        "192.168.1.77, 192.168.1.5, localhost:7420, by the link"
    })
    void onlyTheOwnSubnetsMayComeAndOnlyByAddress(String peer, String local, String host, String objection) {
        var policy = new PlainHttpPolicy(List.of(
                new IpSubnetFilterRule(address("192.168.1.5"), 24, IpFilterRuleType.ACCEPT),
                new IpSubnetFilterRule(address("fd00::5"), 64, IpFilterRuleType.ACCEPT)));
        var headers = new DefaultHttpHeaders().set("Host", host).set("Origin", "http://" + host);

        String said = policy.objection(new InetSocketAddress(address(peer), 50_000), address(local), headers, true)
                .orElse("");

        assertThat(said).contains(objection).matches(text -> text.isEmpty() == objection.isEmpty());
    }
}
