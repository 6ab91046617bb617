package datax.connectors.testing.databases.oracle;

import java.util.regex.Pattern;

/** A property of a scenario that justifies a refusal, and the pattern that the error message must then contain. */
enum RefusalCause {
    ROW_SECURITY("row.(level.)?security"),
    DISCARDING_TRIGGER("trigger"),
    CHANGING_TRIGGER("trigger"),
    BEFORE_TRIGGER_WITHOUT_KEY("trigger"),
    MERGING_COLLATION("collation|allowKeyCollisions|duplicate (key|entry)"),
    NARROW_KEY("keyColumns|duplicate (key|entry)"),
    NARROW_COLUMN("\\b" + Table.NOTE + "\\b"),
    IMMUTABLE_IDENTITY("GENERATED ALWAYS AS IDENTITY"),
    EXTERNAL_SUBTABLE("inherits from"),
    REFERENCE_FROM_EXTERNAL_TABLE(Scenario.EXTERNAL_TABLE),
    REFERENCE_FROM_OTHER_SCOPE("foreign key|allowCascade");

    private final String pattern;

    RefusalCause(String pattern) {
        this.pattern = pattern;
    }

    boolean isNamedIn(String message) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE)
                .matcher(message)
                .find();
    }
}
