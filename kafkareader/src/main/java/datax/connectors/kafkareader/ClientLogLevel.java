package datax.connectors.kafkareader;

/**
 * Takes the place of {@code org.slf4j.event.Level} in this plugin's copy of the Kafka client; see the pom. The consumer
 * needs that enum to close, and DataX's SLF4J is older than it.
 */
public enum ClientLogLevel {
    ERROR,
    WARN,
    INFO,
    DEBUG,
    TRACE
}
