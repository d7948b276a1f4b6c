package dev.evenstep.server.certificates;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenewalScheduleTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private final RenewalSchedule schedule = new RenewalSchedule();

    @ParameterizedTest
    @ValueSource(strings = {"PT30S", "P6D", "P90D"})
    void aCertificateIsDueWhenAThirdOfItsLifetimeIsLeft(Duration lifetime) {
        schedule.onIssued(NOW, NOW.plus(lifetime), NOW);

        Instant due = NOW.plus(lifetime.multipliedBy(2).dividedBy(3));
        assertThat(schedule.isRenewalDue(due.minusSeconds(1))).isFalse();
        assertThat(schedule.isRenewalDue(due)).isTrue();
    }

    @Test
    void aBackdatedCertificateIsRenewedBeforeItExpiresButNotAtOnce() {
        schedule.onIssued(NOW.minusSeconds(3600), NOW.plusSeconds(30), NOW);

        assertThat(schedule.isRenewalDue(NOW.plusSeconds(10))).isFalse();
        assertThat(schedule.isRenewalDue(NOW.plusSeconds(20))).isTrue();
    }

    @Test
    void aClockThatIsAYearAheadDoesNotOrderOneCertificateAfterAnother() {
        Instant wrong = NOW.plus(Duration.ofDays(365));

        schedule.onIssued(NOW, NOW.plus(Duration.ofDays(90)), wrong);

        assertThat(schedule.isRenewalDue(wrong.plus(Duration.ofDays(1)))).isFalse();
    }

    @Test
    void noHourHasFiveFailedValidationsAndAttemptsNeverStop() {
        var attempts = new ArrayList<Instant>();
        Instant now = NOW;
        for (int i = 0; i < 2000; i++) {
            attempts.add(now);
            Duration delay = schedule.onFailure(new AcmeFailure("refused", true, Duration.ZERO), now);
            assertThat(delay).isLessThanOrEqualTo(Duration.ofHours(6));
            assertThat(schedule.isBackingOff(now.plus(delay).minusSeconds(1))).isTrue();
            now = now.plus(delay);
        }

        for (int i = 4; i < attempts.size(); i++) {
            assertThat(Duration.between(attempts.get(i - 4), attempts.get(i))).isGreaterThan(Duration.ofHours(1));
        }
    }
}
