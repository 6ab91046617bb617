package datax.connectors.kafkawriter;

/** Where a header's value comes from. */
final class HeaderSource {
    final String text;
    final boolean isColumn;

    private HeaderSource(String text, boolean isColumn) {
        this.text = text;
        this.isColumn = isColumn;
    }

    static HeaderSource constant(String value) {
        return new HeaderSource(value, false);
    }

    static HeaderSource column(String reference) {
        return new HeaderSource(reference, true);
    }
}
