package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.engine.Session;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.hana.type.SqlError;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;

/** One client's socket, from the opening bytes through the login to the end of its session. */
final class Link {
    private static final int OPENING_BYTES = 14;
    private static final int ALREADY_CONNECTED = 4;

    private final Listener.Services services;
    private final long id;
    private final DataInputStream in;
    private final OutputStream out;
    private final Reply reply = new Reply();

    Link(Socket socket, long id, Listener.Services services) throws IOException {
        this.services = services;
        this.id = id;
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = socket.getOutputStream();
    }

    void serve() throws IOException {
        in.readFully(new byte[OPENING_BYTES]);
        out.write(new byte[] {4, 20, 0, 4, 1, 0, 0, 0});
        Request request = next();
        if (request.type() == Request.TENANT_LOOKUP) {
            reply.addFlag(PartKind.TENANT_INFO, ALREADY_CONNECTED);
            reply.send(out, 0, request.packet());
            request = next();
        }
        Login login = new Login(expect(request, Request.AUTHENTICATE));
        login.challenge(reply);
        reply.send(out, 0, request.packet());

        Request connect = expect(next(), Request.CONNECT);
        services.accounts().countAttempt(login.user());
        try {
            services.faults()
                    .around(Step.LOGIN, List.of(login.user()), () -> login.verify(connect, services.accounts()));
        } catch (SqlError e) {
            reply.addErrors(List.of(e));
            reply.send(out, 0, connect.packet());
            return;
        }
        try (Session session = new Session(services.database(), id, login.user())) {
            Login.welcome(reply, id);
            reply.send(out, id, connect.packet());
            converse(new Conversation(session, services.faults(), services.log(), reply));
        }
    }

    private void converse(Conversation conversation) throws IOException {
        Request request;
        do {
            request = next();
            conversation.answer(request);
            reply.send(out, id, request.packet());
        } while (request.type() != Request.DISCONNECT);
    }

    private Request next() throws IOException {
        reply.clear();
        return Request.read(in);
    }

    private static Request expect(Request request, int type) throws IOException {
        if (request.type() != type) {
            throw new IOException("Message type " + request.type() + " before the login");
        }
        return request;
    }
}
