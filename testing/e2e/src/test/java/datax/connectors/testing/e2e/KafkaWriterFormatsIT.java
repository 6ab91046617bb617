package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KafkaWriterFormatsIT extends EndToEnd {
    @BeforeEach
    void createTopic() {
        topic.create(1);
    }

    @Test
    void textKeepsNullEmptyAndSpecialCharactersApart() throws IOException {
        succeed(csvToKafka("""
                1,NULL,
                a\tb,"say ""hi\""\","two
                lines"
                Zürich,上海,😀
                """).reader("nullFormat: 'NULL'"));

        assertThat(topic.values())
                .containsExactly("1\t\\N\t", "\"a\tb\"\t\"say \"\"hi\"\"\"\t\"two\nlines\"", "Zürich\t上海\t😀");
        assertThat(topic.messages()).extracting(Message::key).containsOnlyNulls();
    }

    @Test
    void jsonKeepsColumnOrderNamesAndEveryDigit() throws IOException {
        succeed(csvToKafka("""
                z,amount,/VSO/R_PKGRP,paid,day
                10,99999999999999.99,"say ""hi\""\",true,1989-05-11
                11,0.00000000,NULL,false,2026-03-02
                12,0.833333482887588,,NULL,NULL
                """).reader("""
                        skipHeader: true, nullFormat: 'NULL', column: [
                          {index: 0, type: 'long'}, {index: 1, type: 'double'}, {index: 2, type: 'string'},
                          {index: 3, type: 'boolean'}, {index: 4, type: 'date', format: 'yyyy-MM-dd'}]
                        """).writer("format: 'json'"));

        assertThat(topic.values()).containsExactlyElementsOf("""
                {"z":10,"amount":99999999999999.99,"/VSO/R_PKGRP":"say \\"hi\\"","paid":true,"day":"1989-05-11"}
                {"z":11,"amount":0.00000000,"/VSO/R_PKGRP":null,"paid":false,"day":"2026-03-02"}
                {"z":12,"amount":0.833333482887588,"/VSO/R_PKGRP":"","paid":null,"day":null}
                """.lines().toList());
    }

    @Test
    void jsonTakesNamesAndTypesFromTheWriterWhenTheReaderHasNone() throws IOException {
        Path file = Files.writeString(folder.resolve("rows.txt"), "10,007,1.50\n");

        succeed(
                toKafka("txtfilereader", file)
                        .writer(
                                "format: 'json', column: [{name: 'id', type: 'long'}, 'code', {name: 'price', type: 'double'}]"));

        assertThat(topic.values()).containsExactly("{\"id\":10,\"code\":\"007\",\"price\":1.50}");
    }
}
