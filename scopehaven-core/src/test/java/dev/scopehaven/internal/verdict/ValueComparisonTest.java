package dev.scopehaven.internal.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueComparisonTest {
    @ParameterizedTest
    @CsvSource({
        "20, 20.00",
        "10000000000, 1.0E10",
        "0, -0.0",
        "true, 1",
        "false, 0",
        ",",
        "123E4567-E89B-12D3-A456-426614174000, 123e4567e89b12d3a456426614174000"
    })
    void oneValueInTwoSpellingsIsTheSame(String a, String b) {
        assertThat(Match.same(a, b)).isTrue();
        assertThat(Match.same(b, a)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "007, 7",
        "9007199254740993, 9007199254740992",
        "Ana, ana",
        "true, 2",
        "'',",
        "null,",
        "1e99999999999, 1"
    })
    void valuesThatOnlyLookAlikeDiffer(String a, String b) {
        assertThat(Match.same(a, b)).isFalse();
        assertThat(Match.same(b, a)).isFalse();
    }
}
