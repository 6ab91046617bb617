package datax.connectors.csvreader;

/**
 * Tests of the eight bytes of a little-endian word at once. A result has the high bit of a byte set where that byte is a match.
 */
final class Words {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Words() {}

    static long equalTo(long word, byte value) {
        return below(word ^ (LOW_BITS * Byte.toUnsignedInt(value)), 1);
    }

    /** For a limit within ASCII. The sum reaches the high bit of each byte that is not below it. */
    static long below(long word, int limit) {
        long sum = (word & ~HIGH_BITS) + LOW_BITS * (0x80 - limit);
        return ~(sum | word) & HIGH_BITS;
    }

    /** The bytes that are not ASCII, before the first of these matches. */
    static long beyondAsciiBefore(long word, long matches) {
        return word & HIGH_BITS & (Long.lowestOneBit(matches) - 1);
    }

    /** Eight if there is no match. */
    static int indexOfFirst(long matches) {
        return Long.numberOfTrailingZeros(matches) / Byte.SIZE;
    }
}
