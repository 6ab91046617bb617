package datax.connectors.kafkareader;

import datax.connectors.row.value.BadValue;

/** The option {@code keyUpdates}: the result if a transaction updates a row to a key, and then removes a row from that key. */
enum KeyUpdates {
    /** The old values decide. If they cannot, the second change is a bad record. */
    DETECT,
    /** The same row is removed, so the key is vacant. */
    SEQUENTIAL,
    /** The previous row of that key is removed, so the updated row remains. */
    SIMULTANEOUS;

    static BadValue createAmbiguityError() {
        return new BadValue(
                        "one transaction updates a row to this key, and then deletes the key or updates it again. The messages do not show whether"
                                + " both changes concern the same row. Set \"keyUpdates\" to \"sequential\" if they do, or to \"simultaneous\" if one"
                                + " statement shifted or swapped the keys of several rows")
                .needingOption();
    }
}
