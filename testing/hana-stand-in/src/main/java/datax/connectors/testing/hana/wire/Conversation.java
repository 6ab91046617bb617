package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.engine.Session;
import datax.connectors.testing.hana.fault.Faults;
import datax.connectors.testing.hana.fault.StatementLog;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.hana.sql.Plan;
import datax.connectors.testing.hana.sql.Translated;
import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.SqlError;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the requests of a client that has logged in. */
final class Conversation {
    private static final int FIRST_BLOCK_ROWS = 32;
    private static final int ROLLED_BACK = 0;
    private static final int COMMITTED = 1;
    private static final int WRITE_STARTED = 4;

    private final Session session;
    private final Faults faults;
    private final StatementLog log;
    private final Reply reply;
    private final Map<Long, Prepared> statements = new HashMap<>();
    private final Map<Long, Cursor> cursors = new HashMap<>();
    private final Set<String> transaction = new HashSet<>();
    private @Nullable LobUpload upload;
    private long lastId;

    /** It is translated anew for each request, since its tables may have changed. */
    private record Prepared(String sql, String schema) {}

    Conversation(Session session, Faults faults, StatementLog log, Reply reply) {
        this.session = session;
        this.faults = faults;
        this.log = log;
        this.reply = reply;
    }

    void answer(Request request) {
        boolean wasWriting = session.isWriting();
        boolean rolledBack = request.type() == Request.ROLLBACK;
        try {
            request.find(PartKind.CLIENT_INFO).ifPresent(this::setVariables);
            dispatch(request);
        } catch (SqlError e) {
            reply.clear();
            reply.addErrors(List.of(e));
            upload = null;
            rolledBack = e.rollsBack() || request.autocommit();
            if (rolledBack) {
                rollback();
            }
        }
        // Without these flags the driver would reconnect in mid-transaction, and commit() would succeed on lost work.
        if (session.isWriting()) {
            reply.addFlag(PartKind.TRANSACTION_FLAGS, WRITE_STARTED);
        } else if (wasWriting || rolledBack || request.type() == Request.COMMIT) {
            reply.addFlag(PartKind.TRANSACTION_FLAGS, rolledBack ? ROLLED_BACK : COMMITTED);
        }
    }

    private void dispatch(Request request) {
        switch (request.type()) {
            case Request.PREPARE -> prepare(new Prepared(request.sql(), session.schema()));
            case Request.EXECUTE_DIRECT -> execute(new Prepared(request.sql(), session.schema()), request);
            case Request.EXECUTE -> execute(known(statements, request.id(PartKind.STATEMENT_ID)), request);
            case Request.FETCH -> fetch(request);
            case Request.READ_LOB -> {
                reply.setFunctionCode(16);
                ByteBuffer read = request.part(PartKind.READ_LOB_REQUEST).data();
                known(cursors, ResultLobs.cursorOf(read.getLong(0))).lobs().read(read, reply);
            }
            case Request.WRITE_LOB -> writeLob(request);
            case Request.COMMIT -> {
                reply.setFunctionCode(11);
                record("COMMIT", 0);
                faults.around(Step.COMMIT, transaction, this::commit);
            }
            case Request.ROLLBACK -> {
                reply.setFunctionCode(12);
                record("ROLLBACK", 0);
                rollback();
            }
            case Request.CLOSE_CURSOR -> cursors.remove(request.id(PartKind.CURSOR_ID));
            case Request.DROP_STATEMENT -> statements.remove(request.id(PartKind.STATEMENT_ID));
            case Request.DISCONNECT -> {
                reply.setFunctionCode(18);
                rollback();
            }
            default -> throw SqlError.unsupported("message type " + request.type());
        }
    }

    private void setVariables(Part pairs) {
        while (pairs.data().hasRemaining()) {
            String name = Cesu8.decode(pairs.variable());
            int length = pairs.length();
            session.setVariable(name, length < 0 ? null : Cesu8.decode(pairs.bytes(length)));
        }
    }

    private void prepare(Prepared statement) {
        faults.around(Step.PREPARE, List.of(statement.sql()), () -> {
            Translated translated = session.translate(statement.sql(), statement.schema());
            long id = ++lastId;
            statements.put(id, statement);
            reply.setFunctionCode(translated.plan().functionCode());
            reply.add(PartKind.STATEMENT_ID, 1, out -> out.int64(id));
            if (!translated.parameters().isEmpty()) {
                Metadata.addParameters(reply, translated.parameters());
            }
            if (!translated.plan().fields().isEmpty()) {
                Metadata.addFields(reply, translated.plan().fields());
            }
        });
    }

    private void execute(Prepared statement, Request request) {
        record(
                statement.sql(),
                request.find(PartKind.PARAMETERS).map(Part::count).orElse(0));
        transaction.add(statement.sql());
        faults.around(Step.EXECUTE, List.of(statement.sql()), () -> {
            run(statement, request);
            commitIfAsked(request);
        });
    }

    private void run(Prepared statement, Request request) {
        Translated translated = session.translate(statement.sql(), statement.schema());
        Plan plan = translated.plan();
        reply.setFunctionCode(plan.functionCode());
        if (plan instanceof Plan.Select select) {
            List<?> values = arguments(request, translated).get(0).values();
            open(Cursor.of(++lastId, statement.sql(), plan.fields(), session.query(select, values)), plan, request);
        } else if (plan instanceof Plan.GeneratedScan scan) {
            open(Cursor.generated(++lastId, statement.sql(), scan), plan, request);
        } else if (plan instanceof Plan.Write write) {
            write(write, arguments(request, translated));
        } else if (plan instanceof Plan.CountedInsert insert) {
            Part rows = request.part(PartKind.PARAMETERS);
            Batch batch = new Batch(session, rows.count());
            batch.count(insert, rows, translated.parameters().size());
            batch.addTo(reply);
        } else {
            if (plan instanceof Plan.Definition definition) {
                session.define(definition, statement.sql(), statement.schema());
            } else {
                ((Plan.Command) plan).action().accept(session);
            }
            new Batch(session, 1).addTo(reply);
        }
    }

    private static List<Arguments> arguments(Request request, Translated translated) {
        if (translated.parameters().isEmpty()) {
            int count = request.find(PartKind.PARAMETERS).map(Part::count).orElse(1);
            return Collections.nCopies(Math.max(1, count), Arguments.NONE);
        }
        Part rows = request.part(PartKind.PARAMETERS);
        return Stream.generate(() -> Arguments.read(rows, translated.parameters()))
                .limit(rows.count())
                .toList();
    }

    private void open(Cursor cursor, Plan plan, Request request) {
        long id = lastId;
        if (request.type() == Request.EXECUTE_DIRECT) {
            Metadata.addFields(reply, plan.fields());
        }
        reply.add(PartKind.CURSOR_ID, 1, out -> out.int64(id));
        if (!cursor.addBlock(reply, FIRST_BLOCK_ROWS)) {
            cursors.put(id, cursor);
        }
    }

    private void fetch(Request request) {
        long id = request.id(PartKind.CURSOR_ID);
        Cursor cursor = known(cursors, id);
        reply.setFunctionCode(10);
        faults.around(Step.FETCH, List.of(cursor.sql()), () -> {
            if (cursor.addBlock(reply, request.part(PartKind.FETCH_SIZE).data().getInt())) {
                cursors.remove(id);
            }
        });
    }

    private void write(Plan.Write write, List<Arguments> rows) {
        Batch batch = new Batch(session, rows.size());
        batch.write(write, rows);
        batch.addTo(reply);
        Arguments last = rows.get(rows.size() - 1);
        if (batch.tookLastRow() && !last.openLobs().isEmpty()) {
            upload = new LobUpload(write, last, last.openLobs());
            upload.addOpenLocators(reply);
        }
    }

    private void writeLob(Request request) {
        LobUpload current = upload;
        if (current == null) {
            throw new SqlError(SqlError.GENERAL, "general error: no LOB is open for writing");
        }
        current.append(request.part(PartKind.WRITE_LOB_REQUEST));
        reply.setFunctionCode(15);
        current.addOpenLocators(reply);
        if (current.isComplete()) {
            upload = null;
            session.write(current.write(), current.row().values());
            commitIfAsked(request);
        }
    }

    private void commitIfAsked(Request request) {
        if (request.autocommit()) {
            commit();
        }
    }

    private void commit() {
        if (upload != null) {
            throw new SqlError(596, "LOB streaming is not permitted in auto-commit mode, or across a commit");
        }
        session.commit();
        transaction.clear();
    }

    private void rollback() {
        upload = null;
        session.rollback();
        transaction.clear();
    }

    private void record(String sql, int rows) {
        log.add(new StatementLog.Entry(session.id(), sql, rows, session.variables()));
    }

    private static <T> T known(Map<Long, T> open, long id) {
        T found = open.get(id);
        if (found == null) {
            throw new SqlError(SqlError.GENERAL, "general error: the statement or cursor is closed");
        }
        return found;
    }
}
