package datax.connectors.jdbc.type;

import static java.util.stream.Collectors.joining;

import datax.connectors.row.value.BadValue;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Normalizes the text of IP addresses. It never resolves a host name. */
public final class IpAddresses {
    private static final Pattern IPV4 = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){0,3}");
    private static final Pattern IPV6 = Pattern.compile("\\p{XDigit}{0,4}:[\\p{XDigit}:.]{1,44}");

    private IpAddresses() {}

    /** Returns one representation of the address. Omitted IPv4 octets at the end are zero, as in a CIDR block. */
    public static String canonicalize(String address) throws BadValue {
        if (IPV4.matcher(address).matches()) {
            return Stream.of((address + ".0.0.0").split("\\.", -1))
                    .limit(4)
                    .map(octet -> Integer.valueOf(octet).toString())
                    .collect(joining("."));
        }
        if (!IPV6.matcher(address).matches()) {
            throw new BadValue(address, "is not an IP address");
        }
        try {
            // Text in brackets is only parsed. Java turns an IPv4-mapped address into an IPv4 address.
            String parsed = InetAddress.getByName("[" + address + "]").getHostAddress();
            return parsed.contains(":") ? parsed : "::ffff:" + parsed;
        } catch (UnknownHostException e) {
            throw new BadValue(address, "is not an IP address");
        }
    }
}
