package datax.connectors.kafkareader;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyDateDecodingTest extends ChangeJobs {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            json         | date      | {'id':1,'d':'0000-00-00'}                                                            | EMPTY_DATE
            json         | time      | {'id':1,'d':'0000-00-00'}                                                            | EMPTY_DATE
            json         | date      | {'id':1,'d':'00000000'}                                                              | null
            maxwell-json | timestamp | {'type':'insert','data':{'id':1,'d':'0000-00-00 00:00:00'}}                          | EMPTY_DATE
            canal-json   | timestamp | {'type':'INSERT','mysqlType':{'d':'date'},'data':[{'id':'1','d':'0000-00-00'}]}      | EMPTY_DATE
            canal-json   | string    | {'type':'INSERT','mysqlType':{'d':'date'},'data':[{'id':'1','d':'0000-00-00'}]}      | 0000-00-00
            """)
    void typedColumnKeepsTheEmptyDate(String format, String type, String message, String expected) {
        String options = "'format': '%s', 'column': ['id', {'name': 'd', 'type': '%s'}]".formatted(format, type);

        assertThat(String.valueOf(read(options, TABLE, message).sent.get(0).get(1)))
                .isEqualTo(expected);
    }
}
