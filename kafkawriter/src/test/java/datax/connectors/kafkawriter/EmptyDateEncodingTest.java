package datax.connectors.kafkawriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyDateEncodingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'format': 'text'                                                        | 0000-00-00
            'format': 'raw', 'timestampColumn': 'd'                                 | 0000-00-00
            'format': 'json'                                                        | {"d":"0000-00-00"}
            'format': 'json', 'emptyAsNull': true                                   | {"d":null}
            'format': 'connect-json', 'emptyAsNull': true                           | {"d":null}}
            'format': 'connect-json', 'column': [{'name': 'd', 'type': 'string'}]   | {"d":"0000-00-00"}}
            """)
    void emptyDateIsNullOnlyWithEmptyAsNull(String options, String expectedSuffix) throws BadValue {
        assertThat(encodeEmptyDate(options)).endsWith(expectedSuffix);
    }

    @Test
    void dateFieldRejectsTheEmptyDate() {
        assertThatThrownBy(() -> encodeEmptyDate("'format': 'connect-json'"))
                .isInstanceOfSatisfying(
                        BadValue.class, error -> assertThat(error.column()).isEqualTo("d"))
                .hasMessageContainingAll("0000-00-00", "connect-json", "emptyAsNull");
    }

    private static String encodeEmptyDate(String options) throws BadValue {
        KafkaWriterConfig config = MessageBuilderTest.config(options);
        MessageLayout layout = new MessageLayout(config, SourceInfo.of(Rows.schema("d date")), JobZone.UTC);
        MessageBuilder builder = new MessageBuilder(layout, config.codec, TopicRules.none("t"), JobZone.UTC);
        return new String(builder.build(Rows.upsert(NoValue.EMPTY_DATE)).value(), UTF_8);
    }
}
