package datax.connectors.postgresql;

import datax.connectors.jdbc.type.IpAddresses;
import datax.connectors.row.value.BadValue;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts network addresses and log sequence numbers. */
final class AddressText {
    private static final Pattern NETWORK = Pattern.compile("(?<address>[^/]++)(?:/(?<prefix>\\d{1,3}))?");
    private static final Pattern MAC_OCTETS = Pattern.compile("\\p{XDigit}{1,2}(?:[-:]\\p{XDigit}{1,2}){5}");
    private static final Pattern MAC_DIGITS =
            Pattern.compile("(?:\\p{XDigit}{2}[-:.]?){6}(?:(?:\\p{XDigit}{2}[-:.]?){2})?");
    private static final Pattern LSN_ZEROS = Pattern.compile("(?<!\\p{XDigit})0+(?=\\p{XDigit})");

    private AddressText() {}

    /** The server would infer the prefix length of a cidr such as 10.1 from obsolete address classes. */
    static String convertNetwork(String text) throws BadValue {
        Matcher parts = NETWORK.matcher(text);
        if (!parts.matches()) {
            throw new BadValue(text, "is not an IP address");
        }
        String address = IpAddresses.canonicalize(parts.group("address"));
        if (parts.group("prefix") != null) {
            return address + "/" + Integer.parseInt(parts.group("prefix"));
        }
        if (!address.contains(":") && text.split("\\.", -1).length < 4) {
            throw new BadValue(text, "has neither four octets nor a prefix length, as in 10.1.0.0/16");
        }
        return address + (address.contains(":") ? "/128" : "/32");
    }

    /** A macaddr8 holds a six-byte address with FF FE in its middle, as IEEE's EUI-64 defines. */
    static String convertMacAddress(String text, boolean hasEightBytes) throws BadValue {
        String address = text.trim().toLowerCase(Locale.ROOT);
        if (MAC_OCTETS.matcher(address).matches()) {
            address = address.replaceAll("\\b(\\p{XDigit})\\b", "0$1");
        }
        if (!MAC_DIGITS.matcher(address).matches()) {
            throw new BadValue(text, "is not a MAC address such as 08:00:2b:01:02:03");
        }
        String digits = address.replaceAll("[-:.]", "");
        return hasEightBytes && digits.length() == 12 ? digits.substring(0, 6) + "fffe" + digits.substring(6) : digits;
    }

    static String canonicalizeLsn(String text) {
        return LSN_ZEROS.matcher(text).replaceAll("").toUpperCase(Locale.ROOT);
    }
}
