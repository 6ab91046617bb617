package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code --verify} compares, for the types of HANA and MySQL. Those of PostgreSQL are in VerifyIT. */
class StoredRowsIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            STAND_IN | TINYINT        | 255                            | 254
            STAND_IN | BIGINT         | 9223372036854775807            | 9223372036854775806
            STAND_IN | DECIMAL(38,10) | 1234567890123456789.0000000001 | 1234567890123456789.0000000002
            STAND_IN | DECIMAL        | 0.1234567890123456789012345678 | 0.1234567890123456789012345679
            STAND_IN | SMALLDECIMAL   | 0.1234567890123456             | 0.1234567890123457
            STAND_IN | REAL           | 0.1                            | 0.10000001
            STAND_IN | DOUBLE         | 0.1                            | 0.10000000000000002
            STAND_IN | BOOLEAN        | FALSE                          | NULL
            STAND_IN | NVARCHAR(3)    | 'a'                            | 'a '
            STAND_IN | VARCHAR(3)     | ''                             | NULL
            STAND_IN | ALPHANUM(3)    | 'a1'                           | 'a2'
            STAND_IN | NCLOB          | ''                             | NULL
            STAND_IN | VARBINARY(3)   | X'00'                          | X'0000'
            STAND_IN | BLOB           | X'00'                          | X'0000'
            STAND_IN | DATE           | '2024-03-31'                   | '2024-03-30'
            STAND_IN | TIME           | '02:30:00'                     | '02:30:01'
            STAND_IN | SECONDDATE     | '2024-03-31 02:30:00'          | '2024-03-31 02:30:01'
            STAND_IN | TIMESTAMP      | '2024-03-31 02:30:00'          | '2024-03-31 02:30:00.0000001'
            MARIADB  | bigint unsigned | 18446744073709551615          | 18446744073709551614
            MARIADB  | tinyint(1)     | 1                              | 2
            MARIADB  | bit(64)        | 18446744073709551615           | 18446744073709551614
            MARIADB  | year           | 0                              | 2000
            MARIADB  | decimal(65,30) | 0                              | 0.000000000000000000000000000001
            MARIADB  | float          | 16777215                       | 16777214
            MARIADB  | double         | 0.1                            | 0.10000000000000002
            MARIADB  | varchar(3)     | 'a'                            | 'a '
            MARIADB  | char(3)        | 'a'                            | 'A'
            MARIADB  | text           | ''                             | NULL
            MARIADB  | enum('a','b')  | 'a'                            | 'b'
            MARIADB  | set('a')       | ''                             | NULL
            MARIADB  | json           | '[1.0]'                        | '[1.01]'
            MARIADB  | blob           | x'00'                          | x'0000'
            MARIADB  | date           | '0000-00-00'                   | NULL
            MARIADB  | time(6)        | '838:59:58'                    | '838:59:58.000001'
            MARIADB  | datetime(6)    | '2024-03-31 02:30:00'          | '2024-03-31 02:30:00.000001'
            MARIADB  | timestamp(6)   | '2024-10-27 00:30:00'          | '2024-10-27 00:30:00.000001'
            """)
    void theSmallestDifferenceShows(Database database, String type, String literal, String other) {
        String source = database.table("id INT PRIMARY KEY, v " + type, "1, " + literal, "2, " + literal);
        String copy = database.table("id INT PRIMARY KEY, v " + type, "1, " + literal, "2, " + other);

        assertThat(TypeContract.differingKeys(database, source, copy)).containsExactly(2L);
    }
}
