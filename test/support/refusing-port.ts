// A port that was only probed may be taken by another test's server a moment later. This is the local port of a client
// connection that stays open, so the system hands it to no other socket, and nothing listens on it.
import { once } from "node:events";
import { connect, createServer } from "node:net";

const host = "127.0.0.1";
let held;

async function hold() {
  const server = createServer((accepted) => accepted.unref()).unref();
  await once(server.listen(0, host), "listening");
  const socket = connect({ host, port: server.address().port, localAddress: host });
  await once(socket, "connect");
  return socket.unref().localPort;
}

export function refusingPort() {
  held ??= hold();
  return held;
}
