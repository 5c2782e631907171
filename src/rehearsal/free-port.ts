import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** For a server whose address is needed before it starts, as callbacks need it. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
