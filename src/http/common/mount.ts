// The routes know nothing of the path that a host serves them under. As in Express, `url` is what follows that prefix,
// and `originalUrl` is what was asked for.
import type { IncomingMessage } from "node:http";

export type MountedRequest = IncomingMessage & { originalUrl?: string };

const pathOf = (url: string = "/"): string => url.split("?", 1)[0] as string;

/** With a slash first and none last, or empty for the root. */
export function normalPrefix(prefix: string): string {
  return prefix
    .split("/")
    .flatMap((segment) => (segment ? `/${segment}` : []))
    .join("");
}

/** Leaves a request that is not under the prefix as it is, since a proxy may have stripped it already. */
export function stripPrefix(request: MountedRequest, prefix: string): void {
  const { url = "/" } = request;
  const start = normalPrefix(prefix);
  if (!`${pathOf(url)}/`.startsWith(`${start}/`)) return;
  const rest = url.slice(start.length);
  request.originalUrl ??= url;
  request.url = rest.startsWith("/") ? rest : `/${rest}`;
}

/** The prefix that has been stripped, by the host or by `stripPrefix`. */
export function strippedPrefix({ url, originalUrl = url }: MountedRequest): string {
  const [asked, rest] = [pathOf(originalUrl), pathOf(url)];
  if (asked.endsWith(rest)) return asked.slice(0, -rest.length);
  return rest === "/" ? asked : "";
}

/** The console's links are relative, so `/receipts` must become `/receipts/`. This gives that address, also relative. */
export function addressWithSlash({ url, originalUrl = url ?? "/" }: MountedRequest): string | undefined {
  const asked = pathOf(originalUrl);
  if (pathOf(url) !== "/" || asked.endsWith("/")) return undefined;
  return `./${asked.split("/").at(-1)}/${originalUrl.slice(asked.length)}`;
}
