package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.catalog.SystemView;
import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.SqlError;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** One SCRAMSHA256 exchange: a challenge, then the check of the client's proof. */
final class Login {
    private static final byte[] METHOD = Cesu8.encode("SCRAMSHA256");
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int PROOF_BYTES = 32;
    private static final int DATA_FORMAT_WITH_VECTORS = 9;

    private final byte[] salt = random(16);
    private final byte[] serverChallenge = random(48);
    private final byte[] clientChallenge;
    private final String user;

    Login(Request request) {
        List<byte[]> fields = fields(request);
        String typed = Cesu8.decode(fields.get(0));
        user = typed.matches("\".+\"") ? typed.substring(1, typed.length() - 1) : typed.toUpperCase(Locale.ROOT);
        clientChallenge = IntStream.range(1, fields.size() - 1)
                .filter(i -> Arrays.equals(fields.get(i), METHOD))
                .mapToObj(i -> fields.get(i + 1))
                .findFirst()
                .orElseThrow(Login::refused);
    }

    String user() {
        return user;
    }

    void challenge(Reply reply) {
        byte[] challenge =
                new Output().int16(2).variable(salt).variable(serverChallenge).toArray();
        reply.add(
                PartKind.AUTHENTICATION, 1, out -> out.int16(2).variable(METHOD).variable(challenge));
    }

    void verify(Request request, Accounts accounts) {
        byte[] field = fields(request).get(2);
        byte[] proof = Arrays.copyOfRange(field, field.length - PROOF_BYTES, field.length);
        if (!MessageDigest.isEqual(proof, proof(accounts.password(user).orElseThrow(Login::refused)))) {
            throw refused();
        }
    }

    /** ngdbc needs the function code to stay 0, and sends no SQL of its own once it has the version. */
    static void welcome(Reply reply, long session) {
        reply.add(
                PartKind.AUTHENTICATION, 1, out -> out.int16(2).variable(METHOD).int8(0));
        byte[] version = Cesu8.encode(SystemView.VERSION);
        reply.add(PartKind.CONNECT_OPTIONS, 5, out -> {
            out.int8(1).int8(3).int32((int) session);
            out.int8(2).int8(28).int8(1); // complete array execution: a batch goes on past a bad row
            out.int8(23).int8(3).int32(DATA_FORMAT_WITH_VECTORS);
            out.int8(43).int8(28).int8(1); // query timeouts are accepted
            out.int8(44).int8(29).int16(version.length).bytes(version);
        });
    }

    private byte[] proof(String password) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            byte[] key = sha.digest(hmac(Cesu8.encode(password), salt));
            byte[] message = new Output()
                    .bytes(salt)
                    .bytes(serverChallenge)
                    .bytes(clientChallenge)
                    .toArray();
            byte[] proof = hmac(sha.digest(key), message);
            for (int i = 0; i < proof.length; i++) {
                proof[i] ^= key[i];
            }
            return proof;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] hmac(byte[] key, byte[] message) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
        return mac.doFinal(message);
    }

    private static List<byte[]> fields(Request request) {
        Part part = request.part(PartKind.AUTHENTICATION);
        return Stream.generate(part::variable).limit(part.data().getShort()).toList();
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    private static SqlError refused() {
        return new SqlError(SqlError.LOGIN_FAILED, "authentication failed");
    }
}
