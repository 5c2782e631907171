// The types name only what is used, so that they fit whichever copy of Fastify the shop has.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type MountedRequest, stripPrefix } from "../http/common/mount.js";

interface HostRequest {
  raw: IncomingMessage;
}

interface HostReply {
  raw: ServerResponse;
  hijack(): unknown;
}

interface HostScope {
  prefix: string;
  removeAllContentTypeParsers(): void;
  addContentTypeParser(type: string, parser: () => Promise<undefined>): void;
  all(path: string, handler: (request: HostRequest, reply: HostReply) => void): unknown;
}

export type FastifyPlugin = (scope: unknown) => Promise<void>;

/** The shop's own hooks still run first, and its body parsers stay as they are outside this scope. */
export function fastifyPlugin(handler: (request: MountedRequest, response: ServerResponse) => void): FastifyPlugin {
  return async (host) => {
    const scope = host as HostScope;
    scope.removeAllContentTypeParsers();
    // This parser leaves the body unread, because signatures cover its exact bytes.
    scope.addContentTypeParser("*", async () => undefined);
    for (const path of ["/", "/*"]) {
      scope.all(path, ({ raw }, reply) => {
        reply.hijack();
        stripPrefix(raw, scope.prefix);
        handler(raw, reply.raw);
      });
    }
  };
}
