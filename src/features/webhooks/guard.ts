import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector } from "undici";

/** Anything but an ordinary public address: loopback, private, link-local, or one that tunnels to such. */
export function isInternal(address: string): boolean {
  return ipaddr.process(address).range() !== "unicast";
}

function refusal(): Error {
  return Object.assign(new Error("Its address is internal: set allowInternal to permit that"), { code: "EINTERNAL" });
}

// The addresses that are checked are those that are connected to, so a name cannot change its answer in between.
const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return callback(error, "");
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    callback(addresses.some(isInternal) ? refusal() : null, found, family);
  });
};

export function createAgent({ allowInternal, timeout }: { allowInternal: boolean; timeout: number }): Agent {
  if (allowInternal) return new Agent({ connect: { timeout } });
  const connect = buildConnector({ timeout, lookup: publicLookup });
  return new Agent({
    connect(options, callback) {
      // An address that is written out is never looked up.
      const host = options.hostname.replace(/^\[|\]$/g, "");
      if (ipaddr.isValid(host) && isInternal(host)) callback(refusal(), null);
      else connect(options, callback);
    },
  });
}
