package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.type.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** What a statement asks for, in terms that H2 and the catalog can carry out. */
public sealed interface Plan {
    /** The function code by which the protocol tells the client what kind of statement it sent. */
    default int functionCode() {
        return 1;
    }

    default List<Field> fields() {
        return List.of();
    }

    /** A query. It has tables to lock only with FOR UPDATE. */
    record Select(String sql, List<Field> fields, List<Table> locks, boolean noWait) implements Plan {
        @Override
        public int functionCode() {
            return 5;
        }
    }

    /** A query for all of a generated table. */
    record GeneratedScan(List<Field> fields, long rows) implements Plan {
        @Override
        public int functionCode() {
            return 5;
        }
    }

    /** A change of rows. The statements are tried in turn until one has changed any. */
    record Write(int functionCode, Table table, List<String> attempts) implements Plan {
        static final int INSERT = 2;
        static final int UPDATE = 3;
        static final int DELETE = 4;
    }

    /** An insert into a sink table, whose key is the given parameter. */
    record CountedInsert(AtomicLong committed, int keyParameter) implements Plan {
        @Override
        public int functionCode() {
            return Write.INSERT;
        }
    }

    /** DDL: lock the tables, run the statements, then change the catalog. */
    record Definition(List<Table> locks, List<String> statements, Runnable catalogChange) implements Plan {
        static Definition inCatalog(Runnable change) {
            return new Definition(List.of(), List.of(), change);
        }
    }

    /** A statement about the session or its transaction. */
    record Command(Consumer<SessionControl> action) implements Plan {}
}
