package dev.scopehaven.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathPatternTest {
    @ParameterizedTest
    @CsvSource({
        "/a/b, /a/b/, true",
        "/a/b, //a/b, true",
        "/a/*, /a/7, true",
        "/a/**, /a, true",
        "/a/**, /a/b/c, true",
        "/, /, true",
        "/a/*, /a, false",
        "/a/*, /a/b/c, false",
        "/a, /ab, false",
        "/a, /A, false",
        "/a/**, /ab, false",
        "/**/c, /b/c, false",
        "/a.b, /axb, false",
        "/a/7, /a/*, false"
    })
    void matchesWholeSegments(String pattern, String path, boolean matches) {
        assertThat(PathPattern.matches(pattern, path)).isEqualTo(matches);
    }
}
