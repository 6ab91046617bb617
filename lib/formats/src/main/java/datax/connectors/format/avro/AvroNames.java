package datax.connectors.format.avro;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Avro allows only ASCII letters, digits and underscores in a name, and no digit in front. */
final class AvroNames {
    private AvroNames() {}

    /** Other ASCII characters become underscores, and the rest {@code _u} and their code. */
    static String legal(String name) {
        StringBuilder legal = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char character = name.charAt(i);
            if (character >= 0x80) {
                legal.append(String.format(Locale.ROOT, "_u%04X", (int) character));
            } else {
                legal.append(Character.isLetterOrDigit(character) ? character : '_');
            }
        }
        return legal.length() == 0 || Character.isDigit(legal.charAt(0)) ? "_" + legal : legal.toString();
    }

    /** A name that is legal stays. One that would then repeat another is numbered from 2, in column order. */
    static List<String> distinct(List<String> names) {
        Set<String> taken = new HashSet<>(names);
        List<String> result = new ArrayList<>();
        for (String name : names) {
            String legal = legal(name);
            String free = legal;
            for (int number = 2; !legal.equals(name) && !taken.add(free); number++) {
                free = legal + "_" + number;
            }
            result.add(free);
        }
        return result;
    }
}
