package datax.connectors.testing.hana.catalog;

/** Whatever a FROM clause can name. */
public sealed interface Relation permits Table, View, Synonym {
    Name name();
}
