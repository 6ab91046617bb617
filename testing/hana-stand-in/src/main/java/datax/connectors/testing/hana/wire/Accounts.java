package datax.connectors.testing.hana.wire;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The users, and how often each name has tried to log in. */
public final class Accounts {
    private final Map<String, String> passwords = new ConcurrentHashMap<>();
    private final Map<String, Integer> attempts = new ConcurrentHashMap<>();

    public void add(String user, String password) {
        passwords.put(user, password);
    }

    public int attempts(String user) {
        return attempts.getOrDefault(user, 0);
    }

    void countAttempt(String user) {
        attempts.merge(user, 1, Integer::sum);
    }

    Optional<String> password(String user) {
        return Optional.ofNullable(passwords.get(user));
    }
}
