package dev.scopehaven.observe.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads a column's value so that it can be compared after its connection is gone, and writes it as text. */
final class Cells {

    private Cells() {}

    static @Nullable Object read(ResultSet rows, int column, int type) throws SQLException {
        Object value = switch (type) {
            // As an object, a time would lose its fraction and a Java object would be deserialized.
            case Types.TIME, Types.CLOB, Types.NCLOB, Types.ARRAY, Types.STRUCT, Types.SQLXML -> rows.getString(column);
            case Types.JAVA_OBJECT -> rows.getBytes(column);
            default -> rows.getObject(column);
        };
        if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        }
        if (value instanceof Blob) {
            return ByteBuffer.wrap(rows.getBytes(column));
        }
        return value instanceof ResultSet ? rows.getString(column) : value;
    }

    static @Nullable String text(@Nullable Object value) {
        if (value instanceof ByteBuffer bytes) {
            return text(bytes);
        }
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof Timestamp time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.toLocalDateTime());
        }
        return value == null ? null : value.toString();
    }

    private static String text(ByteBuffer bytes) {
        try {
            String text = UTF_8.newDecoder().decode(bytes.duplicate()).toString();
            if (text.chars().noneMatch(c -> Character.isISOControl(c) && !Character.isWhitespace(c))) {
                return text;
            }
        } catch (CharacterCodingException notText) {
            // Shown in hex, like any other binary value.
        }
        byte[] binary = new byte[bytes.remaining()];
        bytes.duplicate().get(binary);
        return HexFormat.of().formatHex(binary);
    }
}
