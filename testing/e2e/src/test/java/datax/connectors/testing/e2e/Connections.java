package datax.connectors.testing.e2e;

import datax.connectors.testing.services.SecuredKafka;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** A Kafka plugin's parameters for the shared broker's secured listeners. */
final class Connections {
    private Connections() {}

    static String listener(SecurityProtocol protocol) {
        return "bootstrapServers: '%s', securityProtocol: '%s'".formatted(EndToEnd.KAFKA.address(protocol), protocol);
    }

    /** A login that still lacks its password. */
    static String user(SecurityProtocol protocol, String mechanism) {
        return "%s, saslMechanism: '%s', username: '%s'".formatted(listener(protocol), mechanism, SecuredKafka.USER);
    }

    static String login(SecurityProtocol protocol, String mechanism) {
        return "%s, password: '%s'".formatted(user(protocol, mechanism), SecuredKafka.PASSWORD);
    }
}
