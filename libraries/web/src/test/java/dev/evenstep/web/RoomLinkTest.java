package dev.evenstep.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoomLinkTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {
                "abcde|ABCDE",
                "#ABCDE-ABCDEFGH23456777).|ABCDE-ABCDEFGH23456777",
                " AB cde\t|ABCDE",
                "#ABCDE-abcdefgh23456777|ABCDE-ABCDEFGH23456777",
                "http://192.168.1.5:7420/?bot#ABCDE-ABCDEFGH23456777|ABCDE-ABCDEFGH23456777",
                "https://my-games.example/party/#abcde|ABCDE",
                "evenstep://my-host:7420/ABCDE#PINPINPIN-ABCDEFGH23456777|ABCDE-ABCDEFGH23456777",
                "Evenstep://my-host:7420/ABCDE|ABCDE"
            })
    void whatPeopleTypeOrPasteGivesTheCleanForm(String typed, String clean) {
        assertThat(RoomLink.parse(typed)).hasToString(clean).isEqualTo(RoomLink.parse(clean));
    }

    @ParameterizedTest
    @CsvSource({
        "ABCD, is not a room code",
        "ABCDE-ABCDEFGH, cut off",
        "ABCDE-ABCDEFGH2345670O, mistyped",
        "'', is not a room code"
    })
    void aMistakeIsNamed(String typed, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RoomLink.parse(typed))
                .withMessageContaining(cause);
    }
}
